// The codes of findings. Scripts depend on their names, which never change.
#pragma once

#include "base/list.h"

// Roots come before their symptoms: findings are shown, and causes chosen, in this order.
typedef enum {
    DRIVER_STUB,
    SONAME_MISMATCH,
    LIBRARY_BROKEN,
    DRIVER_MISSING,
    DRIVER_MISMATCH,
    DRIVER_TOO_OLD,
    CUDA_AFTER_FORK,
    NO_DEVICE,
    DRIVER_BROKEN,
    CUDNN_MIXED,
    LIBRARY_UNREACHABLE,
    LIBRARY_MISSING,
    GPU_MEMORY_FULL,
    GPU_UNSUPPORTED,
    CUDA_MAJOR_MISMATCH,
    CUDNN_MISMATCH,
    CUDNN_MULTIPLE,
    HEADER_MISMATCH,
    INIT_FAILED,
    CALL_FAILED,
    SMOKE_FAILED,
    RANKS_DIFFER,
    GPU_NOT_USED,
    CUDART_DIFFERS,
    CODE_COUNT,
} Code;

const char *code_name(Code code);

// In any letter case. CODE_COUNT if unknown, as a later release's may be.
Code code_of(const char *name);
List code_names(Arena *arena);
