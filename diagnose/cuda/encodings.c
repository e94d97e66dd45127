// Decodes the numbers that stand for cuDNN's and CUDA's versions.
#include "diagnose/cuda/encodings.h"

// Source: CUDNN_VERSION in cudnn.h (7) and cudnn_version.h (8 and 9).
Version version_of_cudnn(long long number)
{
    if (number < 1000 || number > 999999)
        return (Version){0};
    int scale = number < 10000 ? 1000 : 10000;
    return version_of_parts((int)number / scale, (int)number % scale / 100, (int)number % 100);
}

Version version_of_cuda(long long number)
{
    if (number < 1000 || number > 99999)
        return (Version){0};
    return version_shorten(version_of_parts((int)number / 1000, (int)number % 1000 / 10, 0), 2);
}

// Source: NV_TENSORRT_VERSION in NvInferRuntimeBase.h. It changed its scale at 10, as cuDNN's did.
Version version_of_tensorrt(long long number)
{
    return version_of_cudnn(number);
}

Version cuda_abi(Version cuda)
{
    return version_shorten(cuda, cuda.major >= 11 ? 1 : 2);
}
