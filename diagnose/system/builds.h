// Which build of a framework is installed, and which of two packages wrote a file last.
#pragma once

#include "diagnose/cuda/frameworks.h"
#include "diagnose/system/packages.h"

// Wheels can write the same file, and the later one wins.
typedef struct Clash {
    const Package *winner, *loser; // NULL if there is no clash, or it can't be told who won
} Clash;

// `owners` are the Packages that list `path`.
Clash clash_among(Arena *arena, List owners, const char *path);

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
