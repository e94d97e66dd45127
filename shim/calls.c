#include "shim/calls.h"

#include "base/environment.h"
#include "base/strings.h"
#include "diagnose/statuses.h"
#include "shim/devices.h"
#include "shim/events.h"
#include "shim/linkmap.h"
#include "shim/redirect.h"
#include "shim/requests.h"
#include "shim/smoke.h"
#include "shim/tally.h"
#include "shim/watcher.h"

// A job that fails and recovers all day must not write a log that grows all day.
enum { MOST_RELAPSES = 16 };

const Call *_Atomic failed_work;
static _Atomic uint64_t launches_at_failure;
static atomic_bool failure_logged;
static atomic_int relapses;

typedef struct Return {
    const Frame *frame;
    int result;
    const Call *call; // set unless the call turned out not to be CUDA's
} Return;

void calls_forget_failure(void)
{
    failed_work = NULL;
    failure_logged = false;
}

void calls_collect(void)
{
    Process *process = &watcher.process;
    const Call *failed = failed_work;
    // A framework that cuDNN turns down may fall back on kernels of its own.
    if (failed && cudnn_status_kind(failed->result) == STATUS_DECLINED &&
        tally_launches() > launches_at_failure)
        failed = NULL;
    process->changed |= process->failed_work != failed;
    process->failed_work = failed;
    failure_logged = failed && cudnn_status_kind(failed->result) != STATUS_DECLINED;
}

static void collect(void *unused)
{
    (void)unused;
    calls_collect();
}

// The call went through ld.so's resolver, which has put the real target in the slot.
static bool follow_lazy_slot(Binding *binding)
{
    uintptr_t resolved = binding->slot ? __atomic_load_n(binding->slot, __ATOMIC_RELAXED) : 0;
    if (!binding->slot || resolved == thunk_address(binding))
        return true;
    if (!redirect_should_watch(binding->owner, binding->function, resolved))
        return false;
    binding->target = resolved;
    binding->lazy = false;
    return image_store(binding->slot, thunk_address(binding));
}

static void note_start(const Call *call)
{
    Process *process = &watcher.process;
    Role role = call->function->role;
    if (watcher.started_cuda || is_one_of(call->function->name, "cudnnGet* cuGetProc*") ||
        role == ROLE_VERSION || role == ROLE_DRIVER_VERSION)
        return;
    // The driver reads these once, and programs often set them just before.
    process->visible_devices = copy(process->keep, env_value(environ, "CUDA_VISIBLE_DEVICES"));
    watcher.device_order = copy(process->keep, env_nonempty(environ, "CUDA_DEVICE_ORDER"));
    watcher.started_cuda = call->result == 0;
}

static void note_device(const Call *call)
{
    Process *process = &watcher.process;
    Role role = call->function->role;
    bool first_use = role == ROLE_WORK && call->result == 0 && !process->gpu_used;
    if (role == ROLE_CREATE || (role == ROLE_WORK && !process->gpu_used))
        process->gpu = devices_current();
    if (first_use)
        event_device(&process->gpu);
    process->gpu_used |= first_use;
}

static Call describe(const Return *returned, const Mapped *caller)
{
    Process *process = &watcher.process;
    const Binding *binding = returned->frame->binding;
    const Mapped *home = binding->lazy ? NULL : linkmap_find(binding->target);
    const Load *load = home ? process_load_of(process, home->object) : NULL;
    Role role = binding->function->role;
    bool stores = role == ROLE_VERSION || role == ROLE_DRIVER_VERSION || role == ROLE_COUNT;
    const int *stored = stores ? (const int *)returned->frame->arguments[0] : NULL;
    return (Call){
        .function = binding->function,
        .caller = process_real_path(process, binding->owner ? binding->owner
                                             : caller       ? caller->object
                                                            : NULL),
        .library =
            load ? load->library->path : process_real_path(process, home ? home->object : NULL),
        .result = returned->result,
        .value = stored && returned->result == 0 ? *stored : -1,
    };
}

static void record(void *argument)
{
    Return *returned = argument;
    Binding *binding = returned->frame->binding;
    if (!follow_lazy_slot(binding))
        return;
    watcher_wake();
    uintptr_t from = returned->frame->return_address;
    const Mapped *caller = binding->owner ? NULL : linkmap_find(from);
    bool is_new;
    returned->call = process_add_call(&watcher.process, describe(returned, caller), &is_new);
    if (is_new) {
        event_call(returned->call);
        note_start(returned->call);
        note_device(returned->call);
    }
    if (returned->result != 0 && function_returns_status(binding->function))
        requests_settle_by_model();
    if (!thunk_recall(returned->frame, returned->result))
        thunk_remember(binding,
                       binding->owner ? (Range){0, UINTPTR_MAX}
                       : caller       ? caller->range
                                      : (Range){from, 1},
                       returned->call);
}

static void wrap_answer(void *argument)
{
    const Frame *frame = argument;
    uintptr_t *answer = (uintptr_t *)frame->arguments[1];
    *answer = thunk_for_target(function_named((const char *)frame->arguments[0]), *answer);
}

// cuGetProcAddress is how cudart and most libraries reach the driver, and it hands out itself too.
static void inspect(const Frame *frame)
{
    const char *name = (const char *)frame->arguments[0];
    const uintptr_t *answer = (const uintptr_t *)frame->arguments[1];
    if (frame->binding->function->role != ROLE_LOOKUP)
        devices_observe(frame);
    else if (name && answer && *answer && function_named(name))
        section_run(wrap_answer, (void *)frame);
}

static void follow_work(const Call *call, int result)
{
    const Call *failed = result ? call : NULL;
    if (atomic_load_explicit(&failed_work, memory_order_relaxed) == failed)
        return;
    failed_work = failed;
    if (failed)
        launches_at_failure = tally_launches();
    bool grave = failed && cudnn_status_kind(result) != STATUS_DECLINED;
    if (failed ? grave && !failure_logged && relapses < MOST_RELAPSES && ++relapses
               : failure_logged)
        section_run(collect, NULL);
}

uintptr_t thunk_returned(const Frame *frame, uintptr_t value)
{
    const Binding *binding = frame->binding;
    const Seen *seen = thunk_recall(frame, (int)value);
    Return returned = {frame, (int)value, seen ? seen->call : NULL};
    if (binding->inspected && returned.result == 0)
        inspect(frame);
    if (!seen)
        section_run(record, &returned);
    if (!returned.call)
        return value;
    if (returned.result == 0)
        tally_count(binding->counter);
    if (binding->counter == COUNTER_CUDNN)
        follow_work(returned.call, returned.result);
    if (!seen && binding->function->role == ROLE_CREATE && returned.result != 0)
        smoke_after_failure();
    return value;
}
