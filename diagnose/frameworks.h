// What is known about the programs that use cuDNN.
#pragma once

#include "diagnose/encodings.h"

#include <stddef.h>

typedef enum { BUILD_IN_METADATA, BUILD_IN_STRING, BUILD_IN_MODULE } BuildRecord;

// Lists are for is_one_of.
typedef struct Framework {
    const char *name;
    const char *folders;  // in site-packages
    const char *files;    // anywhere
    const char *packages; // lower case, with hyphens
    const char *entries;  // the file that reaches cuDNN: patterns under site-packages or a prefix
    const char *optional; // families that it merely tries
    const char *refused;  // one cuDNN release that it turns down by name
    BuildRecord record;   // where else it says what it was built with
    bool opens_cudnn;     // by dlopen, behind stubs that bear cuDNN's own names
    bool preloads_wheels; // opens NVIDIA's wheels by path when the loader can't find them
    bool refuses_older;   // gives up on an older cuDNN, where others only warn
    bool carries_on;      // uses the CPU when a library is missing
} Framework;

// These return NULL for what is unknown.
const Framework *framework_of_file(const char *path);
const Framework *framework_of_package(const char *name);

// What the makers' own build of a release was compiled with.
typedef struct Build {
    Version cudnn, cuda;
    bool exact_minor;
} Build;

Build framework_build(const Framework *framework, Version release);
