// Keeps each thread's last dlopen until its outcome is known, and records a failure.
#include "shim/observe/dlopen.h"

#include "base/strings.h"
#include "diagnose/process/extensions.h"
#include "diagnose/process/failed_load.h"
#include "loader/closure.h"
#include "shim/intercept/blind_spot.h"
#include "shim/intercept/next.h"
#include "shim/observe/loads.h"
#include "shim/observe/timing.h"
#include "shim/observe/unsettled.h"
#include "shim/observe/watcher.h"
#include "shim/output/events.h"

#include <dlfcn.h>
#include <errno.h>

THREAD_LOCAL bool dlopen_is_pending;

static THREAD_LOCAL Request request;
// The last request failed in a way that was known. The same one again is not announced.
static THREAD_LOCAL bool has_failed;

static void stop_waiting(void)
{
    dlopen_is_pending = false;
    unsettled_withdraw();
}

static Opening current(void)
{
    return (Opening){*request.name ? request.name : NULL, request.caller, request.flags};
}

static bool is_loaded(const char *name)
{
    EACH (Object, object, watcher.process.objects)
        if (name && object_answers_to(object, name))
            return true;
    return false;
}

// The request brought no new object, so either its library was there already or it failed.
static void conclude(const char *error)
{
    Process *process = &watcher.process;
    Opening opening = current();
    const Object *opener = linkmap_caller(opening.caller);
    stop_waiting();
    has_failed = error && failure_is_known(process, opener, opening.name, error);
    if (has_failed)
        return;
    if (error && extensions_add_failed(process, opening.name, error)) {
        watcher_wake();
        return;
    }
    if (!opener)
        return;
    if (!failure_concerns_cuda(process->scratch, opening.name, error)) {
        failures_add_besides_cuda(process, opener, opening.name, error);
        if (process_missed_cuda(process))
            watcher_wake();
        return;
    }
    Load *load = family_of(opening.name) ? process_find_load(process, opener, opening.name) : NULL;
    if (load) {
        process_add_use(process, opener, load, opening.name, opener);
    } else if (!is_loaded(opening.name)) {
        failures_add_dlopen(process, opener, opening.name, error);
        if (process_missed_cuda(process))
            watcher_wake();
    }
}

static void catch_up(bool late)
{
    Opening opening = current();
    if (loads_sync(dlopen_is_pending ? &opening : NULL, late))
        stop_waiting();
}

static void see_object(void *unused)
{
    (void)unused;
    size_t uses = watcher.process.uses.count;
    catch_up(false);
    timing_see_load(watcher.process.uses.count > uses && *request.name);
}

static void settle(void *unused)
{
    (void)unused;
    catch_up(true);
    if (dlopen_is_pending)
        conclude(NULL);
}

void dlopen_settle(void)
{
    if (!dlopen_is_pending || !LIBC(dlerror) || !lock_can_be_taken())
        return;
    int saved_errno = errno;
    // The text lasts only until the next dl call, so a failure is dealt with first.
    const char *error = LIBC(dlerror)();
    if (error)
        dlopen_see_error(error);
    if (dlopen_is_pending)
        with_loader_lock(settle, NULL);
    stop_waiting();
    errno = saved_errno;
}

static void conclude_task(void *error)
{
    conclude(error);
}

void dlopen_see_error(const char *error)
{
    with_watcher_lock(conclude_task, (void *)error);
}

static void foresee(const Request *open)
{
    Process *process = &watcher.process;
    const Object *opener = linkmap_caller(open->caller);
    if (opener && *open->name && !is_loaded(open->name))
        failures_foresee_dlopen(process, opener, open->name);
    if (process_missed_cuda(process))
        watcher_wake();
}

static void foresee_all(void *unused)
{
    (void)unused;
    unsettled_take_all(foresee);
}

void dlopen_settle_by_model(void)
{
    Opening opening = current();
    const Object *opener = linkmap_caller(opening.caller);
    if (dlopen_is_pending && opener && opening.name && !is_loaded(opening.name))
        failures_add_dlopen(&watcher.process, opener, opening.name, NULL);
    foresee_all(NULL);
}

void dlopen_see_object(void)
{
    if (dlopen_is_pending || linkmap_is_active())
        with_watcher_lock(see_object, NULL);
}

static void announce(void *name)
{
    Process *process = &watcher.process;
    loads_sync(NULL, true);
    if (!family_of(name))
        return;
    const Object *opener = linkmap_caller(request.caller);
    if (failure_is_known(process, opener, name, NULL))
        return;
    watcher_wake();
    if (!event_request(name, cache_real_path(process->files, opener)) || is_loaded(name))
        return;
    // ld.so does not survive mapping a file that is cut short, so that can't wait for the outcome.
    const Attempt *blocker =
        search_library(process->scratch, &process->loader, opener, name).blocker;
    if (blocker && blocker->state == ELF_DAMAGED)
        failures_add_dlopen(process, opener, name, NULL);
    else // A Go program, for one, can end without another hook.
        failures_foresee_dlopen(process, opener, name);
}

void dlopen_begin(const char *name, int flags, uintptr_t caller)
{
    size_t size = strlen(name) + 1;
    bool is_repeat = request.caller == caller && same(request.name, name);
    request.caller = caller;
    request.flags = flags;
    request.name[0] = '\0';
    if (size <= sizeof request.name)
        memcpy(request.name, name, size);
    if (!(is_repeat && has_failed) && (family_of(name) || !linkmap_is_active()))
        with_loader_lock(announce, (void *)name);
    if (!unsettled_post(&request) && with_watcher_lock(foresee_all, NULL))
        unsettled_post(&request);
    has_failed = false;
    dlopen_is_pending = true;
    timing_begin_load();
}

static void go_blind(void *name)
{
    Process *process = &watcher.process;
    loads_sync(NULL, true);
    EACH (Step, step,
          closure_of_load(process->scratch, &process->loader, (List){0},
                          linkmap_caller(request.caller), name))
        if (family_of(step->name))
            watcher_wake();
    blind_spot_note("%s was loaded with dlmopen, out of the watcher's reach", (char *)name);
}

void dlopen_new_namespace(const char *name, uintptr_t caller)
{
    request.caller = caller;
    with_loader_lock(go_blind, (void *)name);
}
