// The table of frameworks: one row holds all that is known of each.
#include "diagnose/cuda/frameworks.h"

#include "base/path.h"
#include "base/strings.h"

#define RELEASES(...)                                                                              \
    (const Releases[])                                                                             \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            ""                                                                                     \
        }                                                                                          \
    }

// Source of each gpu_build: what pip resolves on PyPI for that wheel at those releases.
// clang-format off
static const Framework frameworks[] = {
    {.name = "tensorflow",
     .folders = "tensorflow tensorflow_core",
     .files = "libtensorflow* _pywrap_tensorflow*",
     .packages = "tensorflow tensorflow-gpu tensorflow-cpu tensorflow-base tf-nightly* libtensorflow*",
     .entries = "tensorflow*/libtensorflow_framework.so* tensorflow*/python/_pywrap_tensorflow*.so "
                "lib/libtensorflow_framework.so*",
     .pieces = "tensorflow-base",
     .gpu_build = {"libtensorflow_framework.so*", .cpu_wheel = "tensorflow-cpu",
                   .wheel = "tensorflow[and-cuda]", .first = "2.16", .last_for_cuda12 = "2.21",
                   .keeps_release = true},
     // Source: tensorflow/docs, site/en/install/source.md. For 1.15 and 2.0 that page says 7.4,
     // but the wheels report 7.6. The rule on minors: stream_executor/cuda/cudnn_version.cc.
     .releases = RELEASES({"1.0", "1.2", "5.1", "8.0", .exact_minor = true},
                          {"1.3", "1.4", "6.0", "8.0", .exact_minor = true},
                          {"1.5", "1.12", "7", "9.0"},
                          {"1.13", "1.14", "7.4", "10.0"},
                          {"1.15", "2.0", "7.6", "10.0"},
                          {"2.1", "2.3", "7.6", "10.1"},
                          {"2.4", "2.4", "8.0", "11.0"},
                          {"2.5", "2.11", "8.1", "11.2"},
                          {"2.12", "2.13", "8.6", "11.8"},
                          {"2.14", "2.14", "8.7", "11.8"},
                          {"2.15", "2.15", "8.9", "12.2"},
                          {"2.16", "2.17", "8.9", "12.3"},
                          {"2.18", "2.21", "9.3", "12.5"}),
     .symbols = "_ZN10tensorflow* _ZNK10tensorflow* _ZTIN10tensorflow*",
     .optional = "tensorrt",
     .memory_advice = "TensorFlow takes nearly all of it unless TF_FORCE_GPU_ALLOW_GROWTH=true",
     .opens_cudnn = true,
     .refuses_older = true,
     .carries_on = true},

    {.name = "jax",
     .folders = "jaxlib jax_plugins jax_cuda*",
     .files = "xla_cuda_plugin*",
     .packages = "jaxlib jax-cuda*",
     .entries = "jax_plugins/*/xla_cuda_plugin.so jaxlib/xla_extension.so",
     .twins = {"-pjrt", "-plugin"},
     .gpu_build = {"xla_extension.so _jax.so", "../jax_plugins/xla_cuda* cuda/_solver.so",
                   .wheel = "jax[cuda12]", .first = "0.4.26", .is_plugin = true},
     .refused = "9.10.0", // Source: jax_plugins/cuda/__init__.py.
     .opens_cudnn = true,
     .refuses_older = true,
     .carries_on = true},

    {.name = "torch",
     .folders = "torch",
     .files = "libtorch*",
     .packages = "torch pytorch libtorch",
     .entries =
         "torch/lib/libtorch_global_deps.so torch/lib/libtorch_cuda*.so lib/libtorch_cuda.so",
     .pieces = "libtorch",
     .gpu_build = {"libtorch_cpu.so", "libtorch_cuda*.so", .wheel = "torch", .first = "2.0",
                   .last_for_cuda12 = "2.10", .keeps_release = true},
     .symbols = "_ZN3c10* _ZNK3c10* _ZN2at* _ZNK2at* _ZN5torch* _ZNK5torch*",
     .preloads_wheels = true},

    {.name = "onnxruntime",
     .folders = "onnxruntime",
     .files = "libonnxruntime*",
     .packages = "onnxruntime onnxruntime-gpu onnxruntime-cpp",
     .entries = "onnxruntime/capi/libonnxruntime_providers_cuda.so "
                "lib/libonnxruntime_providers_cuda.so",
     .gpu_build = {"onnxruntime_pybind11_state*", "libonnxruntime_providers_cuda.so", "onnxruntime",
                   .wheel = "onnxruntime-gpu[cuda,cudnn]", .last_for_cuda12 = "1.23.2"},
     .carries_on = true},

    {.name = "ctranslate2",
     .folders = "ctranslate2 ctranslate2.libs",
     .files = "libctranslate2*",
     .packages = "ctranslate2",
     .entries = "ctranslate2/_ext*.so",
     // Source: OpenNMT/CTranslate2, python/tools/prepare_build_environment_linux.sh at each tag.
     .releases = RELEASES({"3.24", "3.24", "8.1.1", "11"},
                          {"4.0", "4.4", "8.9.7", "12"},
                          {"4.5", "4.6.2", "9.1.0", "12"})},

    {.name = "paddle",
     .folders = "paddle",
     .files = "libpaddle*",
     .packages = "paddlepaddle*",
     .entries = "paddle/*/libpaddle.so",
     .gpu_build = {"libpaddle.so", .cpu_wheel = "paddlepaddle"},
     .version_module = "paddle/version/__init__.py",
     .opens_cudnn = true,
     .opens_plain_name = true},

    {.name = "cupy",
     .folders = "cupy cupy_backends",
     .packages = "cupy cupy-cuda*",
     .wheel_for_cuda = "cupy-cuda",
     .loads_through_ctypes = true},

    {.name = "opencv",
     .folders = "cv2 opencv*",
     .files = "libopencv_* cv2.*",
     .packages = "opencv opencv-python* opencv-contrib-python* libopencv",
     .entries = "cv2/cv2*.so cv2/python*/cv2*.so lib/libopencv_dnn.so*",
     .has_build_text = true},

    {.name = "tensorrt",
     .folders = "tensorrt tensorrt_libs",
     .files = "libnvinfer*",
     .packages = "tensorrt* nvidia-tensorrt",
     .entries = "tensorrt*/libnvinfer.so*",
     // Source: TensorRT's own "was linked against cuDNN" lines in public bug reports.
     .releases = RELEASES({"6.0.1", "6.0.1", "7.6.3"},
                          {"7.2.3", "7.2.3", "8.1.0"},
                          {"8.5.3", "8.5.3", "8.6.0"},
                          {"8.6.1", "8.6.1", "8.9.0"}),
     .optional = "cudnn cublas"},
};
// clang-format on

const Framework *framework_of_file(const char *path)
{
    char folder[64] = "";
    const char *inside = after(path, "-packages/");
    size_t length = inside ? strcspn(inside, "/") : sizeof folder;
    if (length < sizeof folder)
        memcpy(folder, inside, length);
    for (size_t i = 0; path && i < COUNT(frameworks); i++)
        if (is_one_of(folder, frameworks[i].folders) ||
            is_one_of(path_name(path), frameworks[i].files))
            return &frameworks[i];
    return NULL;
}

// Every load in every process passes here.
const Framework *framework_of_core(const char *path)
{
    const char *name = path_name(path);
    for (size_t i = 0; i < COUNT(frameworks); i++)
        if (is_one_of(name, frameworks[i].gpu_build.core))
            return &frameworks[i];
    return NULL;
}

const Framework *framework_of_symbol(const char *symbol)
{
    for (size_t i = 0; i < COUNT(frameworks); i++)
        if (is_one_of(symbol, frameworks[i].symbols))
            return &frameworks[i];
    return NULL;
}

const Framework *framework_of_package(const char *name)
{
    for (size_t i = 0; i < COUNT(frameworks); i++)
        if (is_one_of(name, frameworks[i].packages))
            return &frameworks[i];
    return NULL;
}

Build framework_build(const Framework *framework, Version release)
{
    for (const Releases *row = framework ? framework->releases : NULL; row && *row->first; row++) {
        Version first = version_parse(row->first);
        if (release.parts >= first.parts && version_compare(release, first, 3) >= 0 &&
            version_compare(release, version_parse(row->last), 3) <= 0)
            return (Build){version_parse(row->cudnn), version_parse(row->cuda), row->exact_minor};
    }
    return (Build){0};
}
