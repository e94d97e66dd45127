#include "diagnose/codes.h"

#include "base/strings.h"

static const char codes[CODE_COUNT][24] = {
    [DRIVER_STUB] = "driver-stub",
    [SONAME_MISMATCH] = "soname-mismatch",
    [LIBRARY_BROKEN] = "library-broken",
    [DRIVER_MISSING] = "driver-missing",
    [DRIVER_MISMATCH] = "driver-mismatch",
    [DRIVER_TOO_OLD] = "driver-too-old",
    [CUDA_AFTER_FORK] = "cuda-after-fork",
    [NO_DEVICE] = "no-device",
    [DRIVER_BROKEN] = "driver-broken",
    [CUDNN_MIXED] = "cudnn-mixed",
    [LIBRARY_UNREACHABLE] = "library-unreachable",
    [LIBRARY_MISSING] = "library-missing",
    [GPU_MEMORY_FULL] = "gpu-memory-full",
    [GPU_UNSUPPORTED] = "gpu-unsupported",
    [CUDA_MAJOR_MISMATCH] = "cuda-major-mismatch",
    [CUDNN_MISMATCH] = "cudnn-mismatch",
    [CUDNN_MULTIPLE] = "cudnn-multiple",
    [HEADER_MISMATCH] = "header-mismatch",
    [INIT_FAILED] = "init-failed",
    [CALL_FAILED] = "call-failed",
    [SMOKE_FAILED] = "smoke-failed",
    [RANKS_DIFFER] = "ranks-differ",
    [GPU_NOT_USED] = "gpu-not-used",
    [CUDART_DIFFERS] = "cudart-differs",
};

const char *code_name(Code code)
{
    return codes[code];
}

Code code_of(const char *name)
{
    Code code = 0;
    while (code < CODE_COUNT && !same_ignoring_case(name, codes[code]))
        code++;
    return code;
}

List code_names(Arena *arena)
{
    List names = {0};
    for (Code code = 0; code < CODE_COUNT; code++)
        list_add(arena, &names, codes[code]);
    return names;
}
