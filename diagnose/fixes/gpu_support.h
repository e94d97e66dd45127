// Fixes for a GPU that a file has no code for.
#pragma once

#include "diagnose/fixes/install.h"

// Another build of `user`, or the compiler's flags for this GPU. `user` may be NULL.
Fix fix_build_for_gpu(const Process *process, const CudaUser *user);
// Another release of this cuDNN or TensorRT, which supports only the GPUs in `range`.
Fix fix_release_for_gpu(const Process *process, const Load *load, Capabilities range);
