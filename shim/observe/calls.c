// Turns the results of watched calls into facts and counts.
#include "shim/observe/calls.h"

#include "diagnose/cuda/statuses.h"
#include "shim/intercept/counters.h"
#include "shim/intercept/slots.h"
#include "shim/observe/devices.h"
#include "shim/observe/dlopen.h"
#include "shim/observe/smoke.h"
#include "shim/observe/timing.h"
#include "shim/observe/watcher.h"
#include "shim/output/events.h"

// A job that fails and recovers all day must not write a log that grows all day.
enum { MOST_RELAPSES = 16, MOST_CUDA = 30000 };

static _Atomic uint64_t launches_at_failure;
static atomic_bool failure_logged;
static atomic_int relapses;
// A static cudart looks up all of the driver, each function as of the CUDA that brought it, and
// then asks for the driver's version. So the newest of those is its own.
static THREAD_LOCAL int newest_looked_up;
static THREAD_LOCAL const char *looked_up_by; // one of the file cache's own strings

typedef struct Return {
    const Frame *frame;
    int result;
    const Call *call; // set unless the call turned out not to be CUDA's
} Return;

void calls_forget(void)
{
    thunks_forget_calls();
    failed_work = NULL;
    failure_logged = false;
}

void calls_collect(void *unused)
{
    (void)unused;
    const Call *failed = failed_work;
    // A framework that cuDNN turns down may fall back on kernels of its own.
    if (failed && cudnn_status_kind(failed->result) == STATUS_DECLINED &&
        launches_counted() > launches_at_failure)
        failed = NULL;
    process_set_failed_work(&watcher.process, failed);
    failure_logged = failed && cudnn_status_kind(failed->result) != STATUS_DECLINED;
}

// The call went through ld.so's resolver, which has put the real target in the slot.
static bool follow_lazy_slot(Binding *binding)
{
    uintptr_t resolved = binding->slot ? __atomic_load_n(binding->slot, __ATOMIC_RELAXED) : 0;
    if (!binding->slot || resolved == thunk_address(binding))
        return true;
    if (!slot_leads_to_cuda(binding->owner, binding->function, resolved))
        return false;
    binding->target = resolved;
    binding->lazy = false;
    Patch patch = {0};
    bool stored = patch_store(&patch, binding->slot, thunk_address(binding));
    patch_end(&patch);
    return stored;
}

static void note_device(const Call *call, bool used_before)
{
    Process *process = &watcher.process;
    Role role = call->function->role;
    if (role == ROLE_CREATE || (role == ROLE_WORK && !used_before) || call_lacks_code(call))
        process_set_gpu(process, devices_current());
    if (process->gpu_used && !used_before) {
        timing_see_first_work();
        screen_first_work(&process->gpu, timing_totals().first_work);
        event_device(&process->gpu);
    }
    if (call->result == 0 && (role == ROLE_CREATE || (role == ROLE_WORK && !used_before))) {
        event_rank(process, &watcher.settings);
        smoke_leave_to_run();
    }
}

static Call describe(const Return *returned, const Mapped *caller)
{
    Process *process = &watcher.process;
    const Binding *binding = returned->frame->binding;
    const Mapped *home = binding->lazy ? NULL : linkmap_find(binding->target);
    const Load *load = home ? process_load_of(process, home->object) : NULL;
    const Object *from = binding->owner ? binding->owner : caller ? caller->object : NULL;
    const int *stored = function_stores_number(binding->function)
                            ? (const int *)returned->frame->arguments[0]
                            : NULL;
    Call call = {
        .function = binding->function,
        .caller = cache_real_path(process->files, from),
        .library = load ? load->library->path
                        : cache_real_path(process->files, home ? home->object : NULL),
        .result = returned->result,
        .value = stored && returned->result == 0 ? *stored : -1,
    };
    if (binding->function->role == ROLE_DRIVER_VERSION && call.caller == looked_up_by)
        call.built_for = newest_looked_up;
    return call;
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
    bool used_before = watcher.process.gpu_used;
    bool is_new;
    returned->call = process_add_call(&watcher.process, describe(returned, caller), &is_new);
    if (is_new) {
        event_call(returned->call);
        note_device(returned->call, used_before);
    }
    if (returned->result != 0 && function_returns_status(binding->function))
        dlopen_settle_by_model();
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
    const Function *function =
        function_looked_up((const char *)frame->arguments[0], (int)frame->arguments[2]);
    *answer = lies_in(*answer, DRIVER) ? thunk_for_target(function, *answer)
                                       : thunk_for_interposer(function, *answer);
}

// cuGetProcAddress is how cudart and most libraries reach the driver, and it hands out itself too.
static void inspect(const Frame *frame)
{
    const char *name = (const char *)frame->arguments[0];
    const uintptr_t *answer = (const uintptr_t *)frame->arguments[1];
    if (frame->binding->function->role != ROLE_LOOKUP)
        devices_observe(frame);
    else if (name && answer && *answer && function_named(name))
        with_watcher_lock(wrap_answer, (void *)frame);
}

static void follow_work(const Call *call, int result)
{
    const Call *failed = result ? call : NULL;
    if (atomic_load_explicit(&failed_work, memory_order_relaxed) == failed)
        return;
    failed_work = failed;
    bool declined = failed && cudnn_status_kind(result) == STATUS_DECLINED;
    if (declined)
        launches_at_failure = launches_counted();
    bool relapse = failed && !declined && !failure_logged && relapses < MOST_RELAPSES;
    relapses += relapse;
    if (relapse || (!failed && failure_logged))
        with_watcher_lock(calls_collect, NULL);
}

static void note_lookup(const Call *call, int cuda)
{
    if (call->caller != looked_up_by)
        newest_looked_up = 0;
    looked_up_by = call->caller;
    if (cuda > newest_looked_up && cuda < MOST_CUDA && cuda % 10 == 0)
        newest_looked_up = cuda;
}

// Once a result has been logged for a caller, this takes no lock, makes no system call and
// allocates nothing.
uintptr_t thunk_returned(const Frame *frame, uintptr_t value)
{
    const Binding *binding = frame->binding;
    const Seen *seen = thunk_recall(frame, (int)value);
    Return returned = {frame, (int)value, seen ? seen->call : NULL};
    Role role = binding->function->role;
    if (binding->timed)
        timing_end_call(frame);
    if (binding->inspected && returned.result == 0)
        inspect(frame);
    if (!seen)
        with_watcher_lock(record, &returned);
    if (role == ROLE_DRIVER_VERSION)
        newest_looked_up = 0;
    if (!returned.call)
        return value;
    if (role == ROLE_LOOKUP)
        note_lookup(returned.call, (int)frame->arguments[2]);
    if (returned.result == 0)
        counter_add(binding->counter);
    if (binding->counter % COUNTER_INTERPOSED == COUNTER_CUDNN)
        follow_work(returned.call, returned.result);
    if (!seen && role == ROLE_CREATE && returned.result != 0)
        smoke_after_failure();
    return value;
}
