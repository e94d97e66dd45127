// What a fix has to suit: the driver, the GPU, and the CUDA of the other frameworks.
#pragma once

#include "diagnose/process/process.h"

// That of the library in the process, of the kernel module, or of the library that would be found.
Version driver_version(const Process *process);
// The newest CUDA that the driver knows, with its minor; may be unknown.
Version driver_cuda(const Process *process);
// Whether the machine is one that the user has described, which is then certain to have that GPU.
bool is_imagined(const Process *process);
// The newest major of CUDA, from 11, that the driver runs; 0 if that is unknown or older.
int newest_cuda_here(const Process *process);
// The GPU's compute capability, or 0.
int gpu_capability(const Process *process);
// Why a build for that CUDA can't run here, as "driver 550.54 can't run"; NULL if it may.
const char *obstacle_to_cuda(const Process *process, Version cuda);

// The CUDA that `user` works with: its own, or else that of the cudart in the process.
Version cuda_of_user(const Process *process, const CudaUser *user);
// The other frameworks around the process that are installed with a CUDA which runs here.
List gpu_neighbours(const Process *process, const Framework *framework, const Package *package);

// The newest CUDA that the driver itself has said it runs; may be unknown.
Version cuda_said(const Process *process);
