// Whether the build of a framework that is installed is one without CUDA.
#pragma once

#include "diagnose/cuda/frameworks.h"
#include "diagnose/system/owners.h"
#include "loader/search.h"

typedef struct CpuBuild {
    const Framework *framework;
    const char *path;       // of the file that every build of it loads, with links resolved
    const Package *package; // or NULL
    Clash clash;            // if it lies on top of a GPU build
    Version lacks;          // the job's CUDA, if it has code for CUDA and took that for the CPU
} CpuBuild;

// NULL unless the framework that `core` belongs to is built without CUDA, or does without `cuda`,
// the one that the process has started. It looks only at that framework's own files and package.
// The result lives in `keep`.
const CpuBuild *cpu_build_of(Arena *keep, Arena *scratch, const Object *core, Version cuda);
// The same for a package with a file for each CUDA, which loads nothing if it has none for `cuda`.
const CpuBuild *build_without_file_for(Arena *arena, const Framework *framework,
                                       const Package *package, Version cuda);
