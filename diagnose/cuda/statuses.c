// The names of cuDNN's and CUDA's statuses.
#include "diagnose/cuda/statuses.h"

#include "base/list.h"

#include <stdio.h>

typedef struct Status {
    short number;
    char name[46];
} Status;

// Source: cudnnStatus_t in cudnn_ops_infer.h (8.0.5) and cudnn_graph.h (9.19). The two ranges
// don't overlap.
static const Status cudnn_statuses[] = {
    {1, "NOT_INITIALIZED"},
    {2, "ALLOC_FAILED"},
    {3, "BAD_PARAM"},
    {4, "INTERNAL_ERROR"},
    {5, "INVALID_VALUE"},
    {6, "ARCH_MISMATCH"},
    {7, "MAPPING_ERROR"},
    {8, "EXECUTION_FAILED"},
    {9, "NOT_SUPPORTED"},
    {10, "LICENSE_ERROR"},
    {11, "RUNTIME_PREREQUISITE_MISSING"},
    {12, "RUNTIME_IN_PROGRESS"},
    {13, "RUNTIME_FP_OVERFLOW"},
    {14, "VERSION_MISMATCH"},
    {1001, "NOT_INITIALIZED"},
    {1002, "SUBLIBRARY_VERSION_MISMATCH"},
    {1003, "SERIALIZATION_VERSION_MISMATCH"},
    {1004, "DEPRECATED"},
    {1005, "LICENSE_ERROR"},
    {1006, "RUNTIME_IN_PROGRESS"},
    {1007, "RUNTIME_FP_OVERFLOW"},
    {1008, "SUBLIBRARY_LOADING_FAILED"},
    {2000, "BAD_PARAM"},
    {2002, "BAD_PARAM_NULL_POINTER"},
    {2003, "BAD_PARAM_MISALIGNED_POINTER"},
    {2004, "BAD_PARAM_NOT_FINALIZED"},
    {2005, "BAD_PARAM_OUT_OF_BOUND"},
    {2006, "BAD_PARAM_SIZE_INSUFFICIENT"},
    {2007, "BAD_PARAM_STREAM_MISMATCH"},
    {2008, "BAD_PARAM_SHAPE_MISMATCH"},
    {2009, "BAD_PARAM_DUPLICATED_ENTRIES"},
    {2010, "BAD_PARAM_ATTRIBUTE_TYPE"},
    {2011, "BAD_PARAM_CUDA_GRAPH_MISMATCH"},
    {2012, "BAD_PARAM_DESCRIPTOR_TYPE"},
    {3000, "NOT_SUPPORTED"},
    {3001, "NOT_SUPPORTED_GRAPH_PATTERN"},
    {3002, "NOT_SUPPORTED_SHAPE"},
    {3003, "NOT_SUPPORTED_DATA_TYPE"},
    {3004, "NOT_SUPPORTED_LAYOUT"},
    {3005, "NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER"},
    {3006, "NOT_SUPPORTED_INCOMPATIBLE_CUDART"},
    {3007, "NOT_SUPPORTED_ARCH_MISMATCH"},
    {3008, "NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING"},
    {3009, "NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE"},
    {3010, "NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT"},
    {3011, "NOT_SUPPORTED_PADDING"},
    {3012, "NOT_SUPPORTED_BAD_LAUNCH_PARAM"},
    {3013, "NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API"},
    {3014, "NOT_SUPPORTED_INVALID_DYNAMIC_SHAPE"},
    {4000, "INTERNAL_ERROR"},
    {4001, "INTERNAL_ERROR_COMPILATION_FAILED"},
    {4002, "INTERNAL_ERROR_UNEXPECTED_VALUE"},
    {4003, "INTERNAL_ERROR_HOST_ALLOCATION_FAILED"},
    {4004, "INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED"},
    {4005, "INTERNAL_ERROR_BAD_LAUNCH_PARAM"},
    {4006, "INTERNAL_ERROR_TEXTURE_CREATION_FAILED"},
    {5000, "EXECUTION_FAILED"},
    {5001, "EXECUTION_FAILED_CUDA_DRIVER"},
    {5002, "EXECUTION_FAILED_CUBLAS"},
    {5003, "EXECUTION_FAILED_CUDART"},
    {5004, "EXECUTION_FAILED_CURAND"},
};

// Source: CUresult in cuda.h (13.0). 35 is cudart's alone: cudaErrorInsufficientDriver.
static const Status cuda_statuses[] = {
    {1, "INVALID_VALUE"},
    {CUDA_OUT_OF_MEMORY, "OUT_OF_MEMORY"},
    {CUDA_NOT_INITIALIZED, "NOT_INITIALIZED"},
    {CUDA_SHUTTING_DOWN, "DEINITIALIZED"},
    {CUDA_STUB, "STUB_LIBRARY"},
    {CUDA_DRIVER_TOO_OLD, "INSUFFICIENT_DRIVER"},
    {CUDA_BUSY, "DEVICE_UNAVAILABLE"},
    {CUDA_NO_DEVICE, "NO_DEVICE"},
    {CUDA_INVALID_DEVICE, "INVALID_DEVICE"},
    {102, "DEVICE_NOT_LICENSED"},
    {CUDA_NO_KERNEL_FOR_GPU, "NO_BINARY_FOR_GPU"},
    {214, "ECC_UNCORRECTABLE"},
    {CUDA_PTX_TOO_NEW, "UNSUPPORTED_PTX_VERSION"},
    {304, "OPERATING_SYSTEM"},
    {700, "ILLEGAL_ADDRESS"},
    {719, "LAUNCH_FAILED"},
    {800, "NOT_PERMITTED"},
    {801, "NOT_SUPPORTED"},
    {CUDA_NOT_READY, "SYSTEM_NOT_READY"},
    {CUDA_MODULE_DIFFERS, "SYSTEM_DRIVER_MISMATCH"},
    {CUDA_COMPAT_UNSUPPORTED, "COMPAT_NOT_SUPPORTED_ON_DEVICE"},
    {805, "MPS_CONNECTION_FAILED"},
    {CUDA_UNKNOWN, "UNKNOWN"},
};

StatusKind cudnn_status_kind(int status)
{
    if (status == 6 || status == 3007)
        return STATUS_WRONG_GPU;
    if (status == 2 || status == 4003 || status == 4004)
        return STATUS_NO_MEMORY;
    if (status == 14 || status == 1002)
        return STATUS_PARTS_DIFFER;
    if (status == 3 || status == 9 || status / 1000 == 2 || status / 1000 == 3)
        return STATUS_DECLINED;
    return STATUS_OTHER;
}

static const char *status_name(const Family *family, int status)
{
    const Status *table = family == CUDNN ? cudnn_statuses : cuda_statuses;
    size_t count = family == CUDNN ? COUNT(cudnn_statuses) : COUNT(cuda_statuses);
    for (size_t i = 0; i < count; i++)
        if (table[i].number == status)
            return table[i].name;
    return NULL;
}

StatusText status_text(const Family *family, int status)
{
    StatusText result;
    const char *name = status_name(family, status);
    const char *prefix = family == CUDNN ? "CUDNN_STATUS_" : family == DRIVER ? "CUDA_ERROR_" : "";
    if (name)
        snprintf(result.text, sizeof result.text, "%s%s (%d)", prefix, name, status);
    else
        snprintf(result.text, sizeof result.text, "status %d", status);
    return result;
}
