// Which build of a framework is installed.
#pragma once

#include "diagnose/cuda/frameworks.h"
#include "diagnose/system/owners.h"

typedef struct CpuBuild {
    const Framework *framework;
    const char *path;       // of the file that every build of it loads, with links resolved
    const Package *package; // or NULL
    Clash clash;            // if it lies on top of a GPU build
} CpuBuild;

// NULL unless the framework that `path` belongs to is built without CUDA. It looks only at that
// framework's own files and package. The result lives in `keep`.
const CpuBuild *cpu_build_of(Arena *keep, Arena *scratch, const Framework *framework,
                             const char *path);
