// Fixes that swap a framework for another build of it, which suits the machine and its neighbours.
#pragma once

#include "diagnose/fixes/install.h"

typedef struct Swap {
    const Framework *framework; // may be NULL
    const Package *package;     // that is installed; may be NULL
    const char *label;
    const char *why; // what is wrong with it, to open the fix with; may be NULL
    int cuda;        // the major that is wanted; 0 for the best that runs here
    bool is_cpu_build;
    bool is_optional; // so it is not offered if other packages would have to change with it
} Swap;

// None if no command is sure.
Fix fix_by_swap(const Process *process, Swap swap);

// The way to a framework's GPU build.
Fix fix_gpu_build(const Process *process, const CpuBuild *build);
// The way to a build of `user` that this driver and GPU can run.
Fix fix_runnable_build(const Process *process, const CudaUser *user, const char *why);
