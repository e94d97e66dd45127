// Records the calls that a process has made, and what they show of its GPU and libraries.
#include "diagnose/process/process.h"

#include "base/strings.h"
#include "diagnose/cuda/encodings.h"

void process_read_cuda_variables(Process *process)
{
    Arena *keep = process->files->keep;
    process->visible_devices = copy(keep, env_value(process->environment, "CUDA_VISIBLE_DEVICES"));
    process->device_order = copy(keep, env_nonempty(process->environment, "CUDA_DEVICE_ORDER"));
}

// A framework may open cuDNN from one of its files and call it from another, and a tail call
// hides the caller altogether.
static void note_caller(Process *process, const Load *load, const char *caller)
{
    const Framework *framework = framework_of_file(caller);
    Use *only = NULL;
    size_t users = 0;
    EACH (Use, use, process->uses) {
        if (use->load != load)
            continue;
        use->called |= same(use->user_path, caller) ||
                       (framework && framework == framework_of_file(use->user_path));
        users += !only || only->user != use->user;
        only = use;
    }
    if (users == 1)
        only->called = true;
}

static void learn_version(Load *load, const Call *call)
{
    Library *library = load->library;
    Role role = call->function->role;
    if (role == ROLE_CUDNN_VERSION)
        load->reported = version_of_cudnn(call->result);
    if (role == ROLE_BUILT_FOR && version_of_cuda(call->result).parts)
        library->cuda = version_of_cuda(call->result);
    Version told = role == ROLE_VERSION ? version_of_cuda(call->value) : load->reported;
    if (told.parts > library->version.parts ||
        (role == ROLE_VERSION && version_compare(told, library->version, 2) != 0)) {
        library->version = library->release = told;
        library->source = FROM_CALL;
    }
}

const Call *process_add_call(Process *process, Call call, bool *is_new)
{
    *is_new = false;
    EACH (Call, known, process->calls)
        if (known->function == call.function && known->result == call.result &&
            same(known->caller, call.caller) && same(known->library, call.library))
            return known;
    Call *kept = CLONE(process->files->keep, call);
    list_add(process->files->keep, &process->calls, kept);
    *is_new = process->changed = true;
    EACH (Load, load, process->loads)
        if (same(load->library->path, call.library)) {
            note_caller(process, load, call.caller);
            learn_version(load, kept);
        }
    if (!process->started_cuda && !call.by_smoke && function_starts_cuda(call.function)) {
        process_read_cuda_variables(process);
        process->started_cuda = call.result == 0;
    }
    process->gpu_used |= call.function->role == ROLE_WORK && call.result == 0;
    return kept;
}

void process_set_failed_work(Process *process, const Call *call)
{
    process->changed |= process->failed_work != call;
    process->failed_work = call;
}

void process_set_gpu(Process *process, Gpu gpu)
{
    process->changed |= process->gpu.capability != gpu.capability;
    process->gpu = gpu;
}

void process_set_timings(Process *process, Timings timings, long long cudnn_calls)
{
    process->timings = timings;
    process->cudnn_calls = cudnn_calls;
    process->changed = true;
}

void process_add_smoke(Process *process, const Smoke *smoke)
{
    process->smoke = arena_clone(process->files->keep, smoke, sizeof *smoke);
    process->changed = true;
    if (smoke->gpu.name || smoke->gpu.capability)
        process->gpu = smoke->gpu;
    const Function *function = smoke->function ? function_named(smoke->function) : NULL;
    bool is_new;
    // What the driver told the test is true of the machine, and may explain the job.
    if (function && function_family(function) == DRIVER && smoke->result == SMOKE_FAILED_TEST)
        process_add_call(process, (Call){function, NULL, NULL, smoke->status, -1, true}, &is_new);
}

const Call *process_call(const Process *process, Role role, bool failed)
{
    EACH (Call, call, process->calls)
        if (call->function->role == role && (call->result != 0) == failed)
            return call;
    return NULL;
}
