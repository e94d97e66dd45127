// What is known about the programs that use cuDNN.
#pragma once

#include "base/version.h"

#include <stddef.h>

// What the makers' own builds of a range of releases were compiled with.
typedef struct Releases {
    char first[8], last[8], cudnn[8], cuda[8];
    bool exact_minor;
} Releases;

// How a build without CUDA is told, and how the one with CUDA is had on x86-64.
typedef struct GpuBuild {
    const char *core;      // the files of which every build loads one
    const char *signs;     // patterns from that file's folder, of which a GPU build has one
    const char *cpu_wheel; // a wheel that is one by its name
    const char *wheel;     // to install, with its extras
    const char *first, *last_for_cuda12; // the releases that this is known of; NULL for no limit
    bool keeps_release;                  // the same release is installed again
    bool is_plugin;                      // it goes beside the CPU build, not in its place
} GpuBuild;

// Lists are for is_one_of. All but the first five fields may be left out.
typedef struct Framework {
    const char *name;
    const char *folders;  // in site-packages
    const char *files;    // anywhere
    const char *packages; // lower case, with hyphens
    const char *entries;  // the file that reaches cuDNN: patterns under site-packages or a prefix

    const char *pieces; // packages that users know by the framework's name, not their own
    struct {
        const char *with_files, *with_requirements;
    } twins; // the endings of two wheels' names, where one holds the files and the other the pins

    GpuBuild gpu_build;

    const Releases *releases;   // ends in an empty row
    const char *version_module; // a file in site-packages that sets cudnn_version

    const char *symbols;        // what its mangled C++ names start with
    const char *wheel_for_cuda; // a wheel's name up to "12x", where it has one for each CUDA
    const char *optional;       // families that it merely tries
    const char *refused;        // one cuDNN release that it turns down by name
    const char *memory_advice;  // for a GPU that is full
    bool has_build_text;        // as OpenCV's, in its binary
    bool opens_cudnn;           // by dlopen, behind stubs that bear cuDNN's own names
    bool loads_through_ctypes;
    bool opens_plain_name; // libcudnn.so, unless it was built for NVIDIA's wheels
    bool preloads_wheels;  // opens NVIDIA's wheels by path when the loader can't find them
    bool refuses_older;    // gives up on an older cuDNN, where others only warn
    bool carries_on;       // uses the CPU when a library is missing
} Framework;

// These return NULL for what is unknown.
const Framework *framework_of_file(const char *path);
const Framework *framework_of_core(const char *path);
const Framework *framework_of_symbol(const char *symbol);
const Framework *framework_of_package(const char *name);

typedef struct Build {
    Version cudnn, cuda;
    bool exact_minor;
} Build;

// What the makers' own build of one release was compiled with. `framework` may be NULL.
Build framework_build(const Framework *framework, Version release);
