// The package that a user installed, and on whose behalf a library was loaded or a finding made.
#pragma once

#include "base/json_read.h"
#include "base/text.h"

// A zeroed one stands for none.
typedef struct PackageRecord {
    const char *name, *version, *manager;
} PackageRecord;

// As the member `package`.
void package_record_write(Text *text, PackageRecord package);
PackageRecord package_record_read(Arena *arena, const Json *json);
PackageRecord package_record_copy(Arena *arena, PackageRecord package);
// "torch 2.5.1"
const char *package_record_label(Arena *arena, PackageRecord package);
