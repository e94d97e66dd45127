// Which of a process's files can run on its GPU. All of this reads files, so a healthy job calls
// none of it. Results live in the scratch arena.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/system/gpu_code.h"

typedef struct FileFit {
    const Object *object;
    GpuCode code;
    CodeFit fit;
} FileFit;

FileFit fit_of_file(const Process *process, const Object *object, int capability,
                    Version driver_cuda);

// For each package, or program, that holds GPU code of its own: the FileFit of its best file. A
// package may hold files for several GPUs, and choose among them.
List fits_of_users(const Process *process, int capability, Version driver_cuda);
