// Which wheel, conda package or Debian package a file belongs to. Results live in the given arena,
// and searches give up at the system_uptime `deadline`.
#pragma once

#include "base/list.h"

typedef enum { MANAGER_WHEEL, MANAGER_CONDA, MANAGER_DEB } Manager;

typedef struct Package {
    Manager manager;
    const char *name;    // lower case, with hyphens
    const char *version; // empty for Debian's
    const char *root;    // its site-packages folder or conda prefix
    const char *record;  // its .dist-info folder, its JSON file or dpkg's list
} Package;

// The site-packages folder that holds `path`, or NULL.
const char *site_of(Arena *arena, const char *path);

// The packages in a site-packages folder, and in a conda prefix, whose names are among `names`
// (for is_one_of).
List wheels_in(Arena *arena, const char *site, const char *names, double deadline);
List conda_packages_in(Arena *arena, const char *prefix, const char *names, double deadline);

// Those among `names` that list `path`. Wheels can overwrite each other, so there may be several.
List owners_of(Arena *arena, const char *path, const char *names, double deadline);

// The relative path that a wheel's RECORD gives for a file called `name`, or NULL.
const char *wheel_listed_path(Arena *arena, const Package *wheel, const char *name);

bool wheel_is_from_uv(Arena *arena, const Package *wheel);
Package *package_copy(Arena *arena, const Package *package);

// "wheel: torch 2.5.1", or NULL for NULL.
const char *package_label(Arena *arena, const Package *package);
