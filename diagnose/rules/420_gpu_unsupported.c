// gpu-unsupported: this cuDNN or CUDA has no code for this GPU.
#include "base/strings.h"
#include "diagnose/cuda/statuses.h"
#include "diagnose/cuda/support.h"
#include "diagnose/fixes/install.h"
#include "diagnose/fixes/platform.h"
#include "diagnose/fixes/swap.h"
#include "diagnose/process/attribution.h"
#include "diagnose/process/cudnn_state.h"
#include "diagnose/process/describe.h"
#include "diagnose/process/surroundings.h"
#include "diagnose/rules/driver_facts.h"

const Explanation gpu_unsupported_explanation = {
    .summary = "This cuDNN or CUDA does not support this GPU.",
    .severity = "warning when a table predicts it; an error once a call fails",
    .meaning = "cuDNN 9.11 and CUDA 13 need compute capability 7.5. cuDNN 7.6 ends there.",
    .cure = "For an older GPU, use cuDNN 9.10.2 with a framework built for CUDA 12 and for that "
            "cuDNN or an older one.",
    .messages = "CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH\n"
                "is not compatible with devices with SM < 7.5\n"
                "no kernel image is available for execution on the device",
};

enum { MAXWELL = 50, TURING = 75 };

static bool has_wrong_gpu_status(const Process *process)
{
    const Call *create = process_call(process, ROLE_CREATE, true);
    const Call *call = create ? create : process->failed_work;
    return call && has_cudnn_failed(process) && cudnn_status_kind(call->result) == STATUS_WRONG_GPU;
}

static void check_cudnn(Diagnosis *diagnosis, const Load *front)
{
    const Process *process = diagnosis->process;
    Version version = cudnn_version_in_effect(process, front);
    bool started =
        process->smoke || process_call(process, ROLE_CREATE, false) || has_cudnn_failed(process);
    bool outside = !capabilities_include(cudnn_capabilities(version), process->gpu.capability);
    bool failed = has_cudnn_failed(process) ||
                  (process->smoke && process->smoke->result == SMOKE_FAILED_TEST);
    if (started && (outside || has_wrong_gpu_status(process)))
        diagnosis_raise(diagnosis,
                        (FindingSpec){failed ? ERROR : WARNING, front->library->path, front},
                        "cuDNN %s does not support %s", version_text(&version),
                        gpu_label(diagnosis->arena, &process->gpu));
}

static void check_cuda(Diagnosis *diagnosis)
{
    const Process *process = diagnosis->process;
    const Load *cudart = process_first_load(process, CUDART);
    const char *file = cudart ? cudart->library->path : NULL;
    Version cuda = cudart ? cudart->library->version : (Version){0};
    if (!process->gpu_used && call_returning(process, CUDA_NO_KERNEL_FOR_GPU))
        diagnosis_raise(diagnosis, (FindingSpec){ERROR, file, .candidate = !has_given_up(process)},
                        "the program has no kernels for %s",
                        gpu_label(diagnosis->arena, &process->gpu));
    else if (!capabilities_include(cuda_capabilities(cuda), process->gpu.capability))
        diagnosis_raise(diagnosis, (FindingSpec){WARNING, file}, "CUDA %d does not support %s",
                        cuda.major, gpu_label(diagnosis->arena, &process->gpu));
}

static void check(Diagnosis *diagnosis)
{
    const Call *create = process_call(diagnosis->process, ROLE_CREATE, true);
    EACH (Load, load, diagnosis->process->loads)
        if (is_cudnn_front(load->library->name) &&
            (!create || same(create->library, load->library->path)))
            check_cudnn(diagnosis, load);
    if (!diagnosis->specs.count)
        check_cuda(diagnosis);
}

// A user of this front, or one installed beside it, that can't go back to that cuDNN; or NULL.
static const CudaUser *user_refusing(const Process *process, const Load *front, Version older)
{
    EACH (Use, use, process->uses) {
        if (use->load != front)
            continue;
        const CudaUser *user = cache_user(process->files, use->user);
        List everyone = neighbours_of(process, user, older.major);
        list_add(process->scratch, &everyone, user);
        EACH (CudaUser, other, everyone)
            if (!user_accepts(other, older) || other->cuda.major >= 13 ||
                front->library->cuda.major >= 13)
                return other;
    }
    return NULL;
}

// A GPU that is too old for cuDNN 9.11 can still run 9.10, if the callers can.
static Fix install_older_cudnn(const Process *process, const Load *front)
{
    Arena *arena = process->scratch;
    Version last = version_parse(LAST_CUDNN_BEFORE_TURING);
    const CudaUser *refusing = user_refusing(process, front, last);
    Fix swap =
        refusing
            ? fix_by_swap(process,
                          (Swap){refusing->framework, refusing->package, refusing->label,
                                 format(arena, "%s can't use an older cuDNN", refusing->label), 12})
            : (Fix){0};
    if (swap.text && refusing->cuda.major > 12)
        return swap;
    if (refusing)
        return fix_saying(arena,
                          "%s can't use an older cuDNN: install a build of it for CUDA 12 and "
                          "cuDNN 9.10 or older",
                          refusing->label);
    const Package *owner = owner_of(process, front->library);
    Fix install =
        fix_saying(arena, "install cuDNN %s, the last for this GPU", version_shorten(last, 3).text);
    if (owner && owner->manager == MANAGER_WHEEL)
        fix_add_package(process, &install, owner, PACKAGES_INSTALL,
                        format(arena, "%s==%s", owner->name, last.text));
    if (owner && owner->manager == MANAGER_CONDA)
        fix_add_package(process, &install, owner, PACKAGES_INSTALL,
                        format(arena, "cudnn=%s", version_shorten(last, 3).text));
    return install;
}

static Fix fix(const Process *process, Finding *finding, const void *front)
{
    const CudaUser *user = user_of_load(process, process_first_load(process, CUDART));
    if (!front && user && obstacle_to_cuda(process, cuda_of_user(process, user)))
        return fix_runnable_build(process, user, NULL);
    if (!front)
        return (Fix){"install a build of the program, and of CUDA, that supports this GPU"};
    add_load_evidence(process, finding, front);
    int gpu = process->gpu.capability;
    Capabilities range = cudnn_capabilities(cudnn_version_in_effect(process, front));
    bool outside = !capabilities_include(range, gpu);
    if (outside && range.lowest == TURING && gpu >= MAXWELL)
        return install_older_cudnn(process, front);
    return fix_saying(process->scratch,
                      "install a build of the program for %s CUDA and cuDNN that support this GPU",
                      !outside             ? "a"
                      : gpu < range.lowest ? "an older"
                                           : "a newer");
}

const Rule gpu_unsupported_rule = {
    .code = "gpu-unsupported",
    .flags = CAUSES_FAILURES | FIX_CHANGES_WITH_MESSAGE,
    .check = check,
    .fix = fix,
};
