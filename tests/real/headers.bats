#!/usr/bin/env bats
# The project's own declarations and tables against NVIDIA's headers.
load real

prepare() {
    CUDA=$(echo "$(real stub)"/targets/*/include)
    SOURCE=$TESTS/..
}

@test "the smoke test's prototypes and constants are those of cuDNN 7, 8 and 9" {
    for major in 7 8 9; do
        cc -fsyntax-only -Werror -Wno-deprecated-declarations -Wno-enum-compare -I"$SOURCE" -isystem "$(real "cudnn$major")/include" \
            -isystem "$CUDA" -x c - <<'C'
#include <cuda.h>
#include <cudnn.h>
#include "cli/smoke/cuda_api.h"
#if CUDNN_MAJOR < 9
void cudnnGetLastErrorString(char *, size_t); // new in 9
#endif
#define AGREE(result, name, ...) result (*own_##name)(__VA_ARGS__) = name;
DRIVER_FUNCTIONS(AGREE) CUDNN_FUNCTIONS(AGREE)
_Static_assert(FORMAT_NCHW == CUDNN_TENSOR_NCHW && TYPE_FLOAT == CUDNN_DATA_FLOAT && MODE_CROSS_CORRELATION == CUDNN_CROSS_CORRELATION &&
    ALGORITHM_IMPLICIT_GEMM == CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM && ALGORITHM_GEMM == CUDNN_CONVOLUTION_FWD_ALGO_GEMM &&
    ATTRIBUTE_CAPABILITY_MAJOR == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR &&
    ATTRIBUTE_CAPABILITY_MINOR == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, "constants");
C
    done
}

@test "no watched function has more arguments than its thunk passes on, and statuses have their names" {
    launch system-python "$TESTS/real/check_tables.py" "$SOURCE" "$CUDA" "$(real cudnn7)/include" "$(real cudnn8)/include" \
        "$(real cudnn9)/include" "$(real onnxruntime)"/lib/python3*/site-packages/nvidia/cudnn/include
    equal "$status $err" "0 "
    echo "# $out" >&3
}
