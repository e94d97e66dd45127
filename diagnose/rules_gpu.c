// gpu-memory-full and gpu-unsupported: the GPU itself is why cuDNN fails.
#include "base/escape.h"
#include "base/strings.h"
#include "diagnose/fix_package.h"
#include "diagnose/statuses.h"
#include "diagnose/support.h"

// With less than this free, memory is blamed for a failure.
enum { FULL_BYTES = 256 << 20, TURING = 75 };

static void check_memory(Review *review)
{
    const Process *process = review->process;
    const Smoke *smoke = process->smoke;
    if (!smoke || !has_cudnn_failed(process))
        return;
    bool refused =
        same(smoke->stage, "context") && smoke->function && smoke->status == CUDA_OUT_OF_MEMORY;
    if (smoke->free_bytes < 0 ? !refused : smoke->free_bytes >= FULL_BYTES)
        return;
    Finding *finding =
        review_raise(review, (Claim){GPU_MEMORY_FULL, ERROR, .file = NULL}, "%s is full: %s",
                     gpu_label(review->arena, &smoke->gpu),
                     smoke->free_bytes < 0
                         ? "it has no room for a new context"
                         : format(review->arena, "%lld MiB are free", smoke->free_bytes >> 20));
    if (!finding)
        return;
    bool tensorflow = false;
    EACH (Use, use, process->uses) {
        const Framework *framework = framework_of_file(use->user_path);
        tensorflow |= framework && same(framework->name, "tensorflow");
    }
    set_fix(review, finding, NULL, "see in nvidia-smi what holds the memory%s",
            tensorflow ? "; TensorFlow takes nearly all of it unless TF_FORCE_GPU_ALLOW_GROWTH=true"
                       : "");
}

// A GPU that is too old for cuDNN 9.11 can still run 9.10, if the callers can.
static void fix_older_cudnn(Review *review, Finding *finding, const Load *front)
{
    Process *process = review->process;
    Version last = version_parse(LAST_CUDNN_BEFORE_TURING);
    const Package *owner =
        list_first(library_owners(review->arena, front->library, review->deadline));
    EACH (Use, use, process->uses) {
        const Client *client = process_client(process, use->user);
        List everyone = use->load == front ? neighbours_of(review, client, last.major) : (List){0};
        if (use->load == front)
            list_add(review->arena, &everyone, client);
        EACH (Client, other, everyone)
            if (!client_accepts(other, last) || other->cuda.major >= 13 ||
                front->library->cuda.major >= 13) {
                set_fix(review, finding, NULL,
                        "%s can't use an older cuDNN: install a build of it for CUDA 12 and cuDNN "
                        "9.10 or older",
                        other->label);
                return;
            }
    }
    const char *command = NULL;
    if (owner && owner->manager == MANAGER_WHEEL)
        command = format(review->arena, "%s %s==%s", pip_command(review, owner->root, "install"),
                         for_shell(review->arena, owner->name), last.text);
    set_fix(review, finding, command, "install cuDNN %s, the last for this GPU",
            version_shorten(last, 3).text);
}

static bool has_wrong_gpu_status(const Process *process)
{
    const Call *create = process_call(process, ROLE_CREATE, true);
    const Call *call = create ? create : process->failed_work;
    return call && has_cudnn_failed(process) && cudnn_status_kind(call->result) == STATUS_WRONG_GPU;
}

static void check_cudnn_support(Review *review, const Load *front)
{
    const Process *process = review->process;
    Version version = process_cudnn_version(process, front);
    Capabilities range = cudnn_capabilities(version);
    bool started =
        process->smoke || process_call(process, ROLE_CREATE, false) || has_cudnn_failed(process);
    bool outside = !capabilities_include(range, process->gpu.capability);
    bool failed = has_cudnn_failed(process) ||
                  (process->smoke && process->smoke->result == SMOKE_FAILED_TEST);
    if (!started || !(outside || has_wrong_gpu_status(process)))
        return;
    Finding *finding = review_raise(
        review, (Claim){GPU_UNSUPPORTED, failed ? ERROR : WARNING, .file = front->library->path},
        "cuDNN %s does not support %s", version_text(&version),
        gpu_label(review->arena, &process->gpu));
    if (!finding)
        return;
    finding->repeats = false; // the fix depends on the GPU, which may only now be known
    add_load_evidence(review, finding, front);
    if (outside && range.lowest == TURING && process->gpu.capability >= 50)
        fix_older_cudnn(review, finding, front);
    else
        set_fix(review, finding, NULL,
                "install a build of the program for %s CUDA and cuDNN that support this GPU",
                !outside                                 ? "a"
                : process->gpu.capability < range.lowest ? "an older"
                                                         : "a newer");
}

static void check_cuda_support(Review *review)
{
    const Process *process = review->process;
    const Load *cudart = process_first_load(process, CUDART);
    const Call *told = NULL;
    EACH (Call, call, process->calls)
        if (function_family(call->function) != CUDNN && call->result == CUDA_NO_KERNEL_FOR_GPU &&
            !process->gpu_used)
            told = call;
    Version cuda = cudart ? cudart->library->version : (Version){0};
    if (!told && capabilities_include(cuda_capabilities(cuda), process->gpu.capability))
        return;
    const char *gpu = gpu_label(review->arena, &process->gpu);
    Claim claim = {GPU_UNSUPPORTED, told ? ERROR : WARNING, cudart ? cudart->library->path : NULL,
                   NULL, told && !has_given_up(process)};
    Finding *finding =
        told ? review_raise(review, claim, "the program has no kernels for %s", gpu)
             : review_raise(review, claim, "CUDA %d does not support %s", cuda.major, gpu);
    if (finding)
        set_fix(review, finding, NULL,
                "install a build of the program, and of CUDA, that supports this GPU");
}

void check_gpu(Review *review)
{
    check_memory(review);
    const Call *create = process_call(review->process, ROLE_CREATE, true);
    EACH (Load, load, review->process->loads)
        if (is_cudnn_front(load->library->name) &&
            (!create || same(create->library, load->library->path)))
            check_cudnn_support(review, load);
    if (!review_find(review, GPU_UNSUPPORTED, GPU_UNSUPPORTED))
        check_cuda_support(review);
}
