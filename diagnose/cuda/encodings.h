// How cuDNN and CUDA write their versions as one number.
#pragma once

#include "base/version.h"

// From what cudnnGetVersion returns, and from CUDA's encoding (11020 is 11.2).
Version version_of_cudnn(long long number);
Version version_of_cuda(long long number);

// From what getInferLibVersion returns.
Version version_of_tensorrt(long long number);
// The part of a CUDA version that builds have to agree on: the major, and before 11 the minor too.
Version cuda_abi(Version cuda);
