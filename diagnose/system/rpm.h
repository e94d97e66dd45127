// Asks rpm's database who owns a file. A watched process can't run rpm, or load its library.
#pragma once

#include "diagnose/system/packages.h"

// Where rpm keeps it, under the machine's root.
#define RPM_DATABASES                                                                              \
    "usr/lib/sysimage/rpm/rpmdb.sqlite var/lib/rpm/rpmdb.sqlite var/lib/rpm/Packages"

// The first package among `names` (for is_one_of) that lists `path`, or NULL.
const Package *rpm_owner(Arena *arena, const char *database, const char *path, const char *names,
                         double deadline);
