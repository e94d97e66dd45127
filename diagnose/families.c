#include "diagnose/families.h"

#include "base/path.h"
#include "base/strings.h"

const Family families[] = {
    {"driver", "driver", "libcuda", NULL, "libcuda1* libnvidia-compute* cuda-compat* cuda-driver*",
     true},
    {"cudart", "cudart", "libcudart", "nvidia-cuda-runtime", "cuda-cudart* cudatoolkit libcudart*",
     true},
    {"cudnn", "cuDNN", "libcudnn libcudnn_*", "nvidia-cudnn", "cudnn* libcudnn* nvidia-cudnn",
     true},
    {"tensorrt", "TensorRT", "libnvinfer* libnvonnxparser libnvparsers", NULL,
     "tensorrt* libnvinfer*", true},
    {"cublas", "cuBLAS", "libcublas libcublasLt", "nvidia-cublas", "libcublas* cudatoolkit", true},
    {"cufft", "cuFFT", "libcufft", "nvidia-cufft", "libcufft* cudatoolkit", true},
    {"curand", "cuRAND", "libcurand", "nvidia-curand", "libcurand* cudatoolkit", true},
    {"cusolver", "cuSOLVER", "libcusolver", "nvidia-cusolver", "libcusolver* cudatoolkit", true},
    {"cusparse", "cuSPARSE", "libcusparse", "nvidia-cusparse", "libcusparse* cudatoolkit", true},
    {"cusparselt", "cuSPARSELt", "libcusparseLt", "nvidia-cusparselt", "cusparselt*", false},
    {"nvrtc", "NVRTC", "libnvrtc*", "nvidia-cuda-nvrtc", "cuda-nvrtc* libnvrtc* cudatoolkit",
     false},
    {"nvjitlink", "nvJitLink", "libnvJitLink", "nvidia-nvjitlink", "libnvjitlink*", false},
    {"nccl", "NCCL", "libnccl", "nvidia-nccl", "nccl libnccl*", false},
    {"cupti", "CUPTI", "libcupti", "nvidia-cuda-cupti", "cuda-cupti* libcupti* cudatoolkit", false},
    {"cufile", "cuFile", "libcufile", "nvidia-cufile", "libcufile*", false},
    {"nvshmem", "NVSHMEM", "libnvshmem_host", "nvidia-nvshmem", "libnvshmem*", false},
};

enum { HASH_LENGTH = 8 };

Stem stem_of(const char *name)
{
    Stem stem = {""};
    name = name ? path_name(name) : "";
    const char *rest = after(name, ".so");
    if (!rest || rest[strspn(rest, ".0123456789")])
        return stem;
    size_t length = (size_t)(rest - name) - strlen(".so");
    while (length > HASH_LENGTH && name[length - HASH_LENGTH - 1] == '-' &&
           strspn(name + length - HASH_LENGTH, "0123456789abcdef") == HASH_LENGTH)
        length -= HASH_LENGTH + 1;
    if (length < sizeof stem.text)
        memcpy(stem.text, name, length);
    return stem;
}

bool same_stem(const char *a, const char *b)
{
    Stem stem = stem_of(a);
    return *stem.text && same(stem.text, stem_of(b).text);
}

const Family *family_of(const char *name)
{
    // Every load in every process passes here, and nearly all leave at once.
    const char *file = name ? path_name(name) : "";
    if (file[0] != 'l' || file[1] != 'i' || file[2] != 'b' ||
        !(file[3] == 'n' || (file[3] == 'c' && file[4] == 'u')))
        return NULL;
    Stem stem = stem_of(file);
    for (size_t i = 0; i < COUNT(families); i++)
        if (is_one_of(stem.text, families[i].stems))
            return &families[i];
    return NULL;
}

const Family *family_named(const char *name)
{
    for (size_t i = 0; i < COUNT(families); i++)
        if (same(name, families[i].name))
            return &families[i];
    return NULL;
}

bool is_cudnn_front(const char *name)
{
    return same(stem_of(name).text, "libcudnn");
}

bool is_cudnn_part(const char *name)
{
    return starts_with(stem_of(name).text, "libcudnn_");
}

bool is_cudnn_core(const char *name)
{
    return is_one_of(stem_of(name).text, "libcudnn_ops_infer libcudnn_graph");
}

const char *cudnn_core_stem(int major)
{
    return major == 8 ? "libcudnn_ops_infer" : "libcudnn_graph";
}
