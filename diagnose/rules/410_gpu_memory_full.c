// gpu-memory-full: cuDNN failed, and the smoke test then found no room on the GPU.
#include "base/strings.h"
#include "diagnose/cuda/statuses.h"
#include "diagnose/process/cudnn_state.h"
#include "diagnose/rules/rule.h"

const Explanation gpu_memory_full_explanation = {
    .summary = "cuDNN failed on a GPU that is full.",
    .severity = "error",
    .meaning = "cuDNN needs memory of its own, and fails in odd ways without it. This is reported "
               "only if the smoke test measures less than 256 MiB free after a failed call. A "
               "framework's own 'out of memory' has the same cures.",
    .cure = "Run `nvidia-smi` to see which process holds the memory. If it is your own job, use a "
            "smaller batch. If it is another, stop that or choose a free GPU with "
            "CUDA_VISIBLE_DEVICES. TensorFlow takes nearly all unless you set "
            "TF_FORCE_GPU_ALLOW_GROWTH=true.",
    .example =
        "error[gpu-memory-full]: GPU 0 (Tesla T4, compute capability 7.5) is full: 8 MiB are free\n"
        "  fix     see in nvidia-smi what holds the memory",
    .messages = "Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR\n"
                "CUDNN_STATUS_ALLOC_FAILED\n"
                "Failed to get convolution algorithm\n"
                "CUDA out of memory\n"
                "CUBLAS_STATUS_NOT_INITIALIZED when calling cublasCreate\n"
                "Unable to find a valid cuDNN algorithm to run convolution\n"
                "was unable to find an engine to execute this computation",
};

// With less than this free, memory is blamed for a failure.
enum { FULL_BYTES = 256 << 20 };

static void check(Diagnosis *diagnosis)
{
    const Smoke *smoke = diagnosis->process->smoke;
    if (!smoke || !has_cudnn_failed(diagnosis->process))
        return;
    bool measured = smoke->free_bytes >= 0;
    bool refused =
        same(smoke->stage, "context") && smoke->function && smoke->status == CUDA_OUT_OF_MEMORY;
    if (measured ? smoke->free_bytes < FULL_BYTES : refused)
        diagnosis_raise(diagnosis, (FindingSpec){ERROR}, "%s is full: %s",
                        gpu_label(diagnosis->arena, &smoke->gpu),
                        measured
                            ? format(diagnosis->arena, "%lld MiB are free", smoke->free_bytes >> 20)
                            : "it has no room for a new context");
}

static Fix fix(const Process *process, Finding *finding, const void *subject)
{
    (void)finding, (void)subject;
    List advice = list_of(process->scratch, "see in nvidia-smi what holds the memory");
    EACH (Use, use, process->uses) {
        const Framework *framework = framework_of_file(use->user_path);
        list_add_string(process->scratch, &advice, framework ? framework->memory_advice : NULL);
    }
    return (Fix){join(process->scratch, advice, "; ")};
}

const Rule gpu_memory_full_rule = {
    .code = "gpu-memory-full",
    .flags = CAUSES_FAILURES | MESSAGE_IS_MEASURED,
    .check = check,
    .fix = fix,
};
