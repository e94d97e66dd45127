// What a package's metadata asks of cuDNN.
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

// The CUDA major in a wheel's name such as "nvidia-cudnn-cu12", or unknown.
Version cuda_of_wheel(const char *name);
