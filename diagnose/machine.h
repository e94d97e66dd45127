// What the machine shows of its GPUs and its kind.
#pragma once

#include "base/arena.h"
#include "base/version.h"

typedef struct Machine {
    bool nvidia_hardware;
    bool container;
    bool wsl;
    Version kernel_module; // unknown if none is loaded
} Machine;

Machine machine_read(Arena *scratch);

// The model of the machine's NVIDIA GPUs, if they are all the same; else NULL.
const char *machine_gpu_model(Arena *arena);
