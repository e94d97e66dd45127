// What a package's metadata asks of cuDNN, and of NVIDIA's other wheels.
#pragma once

#include "base/version.h"
#include "diagnose/system/packages.h"

typedef struct Requirement {
    Version cudnn; // the pin or the lower bound; unknown if the package names none
    bool pinned;
    bool optional; // only under an extra
    Version cuda;
} Requirement;

Requirement requirement_of(Arena *arena, const Package *package);

typedef struct Dependency {
    const char *name;        // lower case, with hyphens
    const char *constraints; // on its version
    const char *extra;       // that it applies under, or NULL
} Dependency;

// A wheel's Dependencies on NVIDIA's wheels.
List cuda_dependencies(Arena *arena, const Package *wheel);

// The CUDA major in a wheel's name such as "nvidia-cudnn-cu12", or unknown.
Version cuda_of_wheel(const char *name);
