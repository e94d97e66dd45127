// What a package's metadata asks of other packages, and says of its CUDA.
#pragma once

#include "base/version.h"
#include "diagnose/system/packages.h"

typedef struct Requirement {
    Version cudnn; // the pin or the lower bound; unknown if the package names none
    bool pinned;
    bool optional;      // only under an extra
    bool brings_wheels; // it can't be installed without some of NVIDIA's
    bool finds_wheels;  // by NVIDIA's cuda-pathfinder
    Version cuda;
} Requirement;

Requirement requirement_of(Arena *arena, const Package *package);

// One line of a wheel's metadata, such as "cuda-toolkit[cudart]==13.2; extra == 'gpu'".
typedef struct Dependency {
    const char *name;        // lower case, with hyphens
    const char *parts;       // "[cudart]", or ""
    const char *constraints; // on its version, without spaces
    const char *extra;       // that it applies under, or NULL
} Dependency;

// The wheels that hold NVIDIA's libraries, or stand for them.
#define NVIDIA_WHEELS "nvidia-* cuda-toolkit"

// A wheel's Dependencies on `names` (for is_one_of), without those that don't apply here.
List wheel_dependencies(Arena *arena, const Package *wheel, const char *names);
// As pip takes it.
const char *dependency_spec(Arena *arena, const Dependency *dependency);

// The CUDA major in a name such as "nvidia-cudnn-cu12" or "cupy-cuda12x", or unknown.
Version cuda_of_wheel(const char *word);
// The same from a package's name, from a version such as "2.5.1+cu121", or from conda's build.
Version cuda_in_label(const Package *package);

// Whether it pins `name` to other versions, so that it has to change too. One that came from a
// folder or a URL does not count, as it may share its name with a stranger's on the index.
bool wheel_refuses(Arena *arena, const Package *wheel, const char *name, Version version);
