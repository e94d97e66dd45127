// What is known about the programs that use CUDA.
#pragma once

#include "diagnose/cuda/support.h"

#include <stddef.h>

// What the makers' own builds of a range of releases were compiled with.
typedef struct Releases {
    char first[8], last[8], cudnn[8], cuda[8];
    bool exact_minor;
} Releases;

// How a build without CUDA is told. One that is linked to CUDA never is.
typedef struct BuildSigns {
    const char *core;       // the files of which every build loads one
    const char *gpu_files;  // patterns from that file's folder, of which a GPU build has one
    const char *cpu_wheels; // that are without CUDA by their name
    struct {
        const char *file, *key;
    } statement;           // a Python file, from that folder, that sets the key to False
    const char *for_cuda;  // a file's name up to "124.so", where it holds one for each CUDA
    bool has_code_in_core; // a GPU build has its kernels in the core file
    bool is_mostly_on_cpu; // so only a report mentions it
} BuildSigns;

// The releases on the default package index that are built for one CUDA.
typedef struct Offer {
    const char *wheel; // with its extras
    int cuda;
    char first[8], end[8]; // `end` is the first that is not; empty for no limit
    struct {
        int first, last; // the minors of Python 3 that have one of them; 0 for no limit
    } python;
    char cudnn[6];     // that it brings along: the oldest that it pins, or a major if it pins none
    Capabilities gpus; // where they are fewer than that CUDA's
    bool on_arm;       // as well as on x86-64
} Offer;

// An extension whose releases follow its framework's: 0.20 goes with 2.5.
typedef struct Companion {
    char wheel[16];
    int major, minor_offset;
    int stable_from; // the framework's minor from which one release serves all later ones
} Companion;

// How a build for another CUDA is had.
typedef struct Offers {
    const Offer *wheels;   // the oldest first; ends in an empty row
    const char *conda;     // conda's packages that have builds for CUDA
    const char *elsewhere; // where other builds are, in words
    const char *for_arm;   // the same, if it differs there
    const char *off_path;  // families of NVIDIA's wheels that it does not find by itself
    struct {
        const char *wheel, *first;
    } host;             // a framework that the offers need, and would upgrade if it were older
    bool keeps_release; // others are built against it, so the same release is best
    bool is_plugin;     // the offer goes beside the CPU build, not in its place
    bool swaps_freely;  // another release is likely to run the same programs
} Offers;

// Lists are for is_one_of. Only `name`, `folders` and `packages` are required.
typedef struct Framework {
    const char *name;
    const char *folders;    // in site-packages
    const char *files;      // anywhere
    const char *packages;   // in lower case
    const char *entries;    // the files that reach CUDA: patterns under site-packages or a prefix
    const char *plugins;    // that reach CUDA too, beside a file that a program is linked to
    const char *opens;      // families that it opens by name, and can't do without
    const char *imports;    // a package that it imports first, if that is installed
    const char *optional;   // families that it merely tries
    const char *tries_once; // families that it never asks for again
    const char *pieces;     // packages that users know by the framework's name, not their own

    struct {
        const char *with_files, *with_requirements;
    } twins; // the endings of two wheels' names, where one holds the files and the other the pins
    BuildSigns build;
    Offers offers;
    const Releases *releases;    // ends in an empty row
    const Companion *companions; // the same
    const char *compiled_here;   // extensions that pip compiles as it installs them
    const char *version_module;  // a file in site-packages that sets cudnn_version and cuda_version
    const char *symbols;         // its C++ namespaces as they are mangled, and its C prefixes
    const char *refused;         // one cuDNN release that it turns down by name
    const char *memory_advice;   // for a GPU that is full

    bool has_build_text; // as OpenCV's, in its binary
    bool opens_cudnn;    // by dlopen, behind stubs that bear cuDNN's own names
    bool loads_through_ctypes;
    bool opens_plain_name;   // libcudnn.so, unless it was built for NVIDIA's wheels
    bool preloads_wheels;    // opens NVIDIA's wheels by path when the loader can't find them
    bool refuses_older;      // gives up on an older cuDNN, where others only warn
    bool needs_nvml;         // finds no GPU without it
    bool carries_on;         // uses the CPU when a library is missing
    bool tries_plugins_once; // so what is being made when one fails stays off the GPU
} Framework;

// These return NULL for what is unknown.
const Framework *framework_of_file(const char *path);
const Framework *framework_of_core(const char *path);
const Framework *framework_of_symbol(const char *symbol);
const Framework *framework_of_package(const char *name);
// NULL past the end of the table.
const Framework *framework_at(size_t index);

typedef struct Build {
    Version cudnn, cuda;
    bool exact_minor;
} Build;

// What the makers' own build of one release was compiled with. `framework` may be NULL.
Build framework_build(const Framework *framework, Version release);
bool offer_includes(const Offer *offer, Version release);
