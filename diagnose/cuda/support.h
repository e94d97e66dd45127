// Which drivers and GPUs each release supports. Where a table ends, the answer is unknown.
#pragma once

#include "base/arena.h"
#include "base/version.h"

// The oldest driver that runs this CUDA.
Version driver_needed_for(Version cuda);

// The newest major of CUDA, from 11, that this driver runs; else 0.
int newest_cuda_for(Version driver);

// The CUDA, with its minor, that came with this driver.
Version cuda_of_driver(Version driver);
// The first CUDA that can compile for this GPU, and the oldest driver that runs it.
Version first_cuda_for(int capability);
Version driver_needed_for_gpu(int capability);
bool driver_has_dropped(Version driver, int capability);

// Compute capabilities are major * 10 + minor. Zero means no known limit.
typedef struct Capabilities {
    int lowest, highest;
} Capabilities;

Capabilities cudnn_capabilities(Version cudnn);

// The first release after `least`, and of its major, that has dropped this GPU; may be unknown.
Version cudnn_first_without(Version least, int capability);
// Whether it is known to have only PTX for this GPU.
bool cudnn_must_compile(Version cudnn, int capability);
Capabilities tensorrt_capabilities(Version tensorrt);
Capabilities cuda_capabilities(Version cuda);
bool capabilities_include(Capabilities range, int capability);
// Of the GPUs that some of today's builds leave out, by the driver's name for them; else 0.
int capability_of_model(const char *model);

// Of a card as people name it, such as "A100" or "RTX 4090"; else 0. `name` is in lower case.
int capability_of_card(Arena *arena, const char *name);
// Whether NVIDIA has made a GPU of that capability.
bool capability_exists(int capability);

// The last cuDNN for GPUs older than Turing.
#define LAST_CUDNN_BEFORE_TURING "9.10.2.21"
