#include "shim/requests.h"

#include "base/strings.h"
#include "diagnose/failures.h"
#include "loader/closure.h"
#include "shim/events.h"
#include "shim/linkmap.h"
#include "shim/next.h"
#include "shim/watcher.h"

#include <errno.h>

THREAD_LOCAL bool request_is_open;

// Thread-local storage comes out of every thread's stack, so the name is kept only if it is short.
static THREAD_LOCAL struct {
    uintptr_t caller;
    int flags;
    char name[372];
} request;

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
    request_is_open = false;
    if (!opener || !failure_concerns_cuda(process->scratch, opening.name, error))
        return;
    Load *load = family_of(opening.name) ? process_find_load(process, opener, opening.name) : NULL;
    if (load) {
        process_add_use(process, opener, load, opening.name, opener);
    } else if (!is_loaded(opening.name)) {
        watcher_wake();
        failures_add_dlopen(process, opener, opening.name, error);
    }
}

static void catch_up(bool late)
{
    Opening opening = current();
    if (linkmap_sync(request_is_open ? &opening : NULL, late))
        request_is_open = false;
}

static void see_object(void *unused)
{
    (void)unused;
    catch_up(false);
}

static void settle(void *unused)
{
    (void)unused;
    catch_up(true);
    if (request_is_open)
        conclude(NULL);
}

void requests_settle(void)
{
    char *(*next_dlerror)(void) = next(NEXT_DLERROR);
    if (!request_is_open || !next_dlerror || !section_is_possible())
        return;
    int saved_errno = errno;
    // The text lasts only until the next dl call, so a failure is dealt with first.
    const char *error = next_dlerror();
    if (error)
        requests_see_error(error);
    if (request_is_open)
        section_run_with_loader(settle, NULL);
    request_is_open = false;
    errno = saved_errno;
}

static void conclude_task(void *error)
{
    conclude(error);
}

void requests_see_error(const char *error)
{
    section_run(conclude_task, (void *)error);
}

void requests_settle_by_model(void)
{
    Opening opening = current();
    const Object *opener = linkmap_caller(opening.caller);
    if (request_is_open && opener && opening.name && !is_loaded(opening.name) &&
        (watcher.awake || failure_concerns_cuda(watcher.process.scratch, opening.name, NULL)))
        failures_add_dlopen(&watcher.process, opener, opening.name, NULL);
}

static void see_plain_object(void *finished)
{
    Opening opening = current();
    bool opened = false;
    *(bool *)finished = linkmap_sync_if_plain(request_is_open ? &opening : NULL, &opened) &&
                        !watcher.process.changed;
    request_is_open &= !opened;
}

void requests_see_object(void)
{
    bool finished = !request_is_open && !linkmap_is_active();
    if (!finished && !(section_try_briefly(see_plain_object, &finished) && finished))
        section_run(see_object, NULL);
}

static void announce(void *name)
{
    Process *process = &watcher.process;
    linkmap_sync(NULL, true);
    if (!family_of(name))
        return;
    const Object *opener = linkmap_caller(request.caller);
    watcher_wake();
    if (!event_request(name, opener) || is_loaded(name))
        return;
    // ld.so does not survive mapping a file that is cut short, so that can't wait for the outcome.
    const Attempt *blocker =
        search_library(process->scratch, &process->loader, opener, name).blocker;
    if (blocker && blocker->state == ELF_DAMAGED)
        failures_add_dlopen(process, opener, name, NULL);
}

void requests_begin(const char *name, int flags, uintptr_t caller)
{
    size_t size = strlen(name) + 1;
    request.caller = caller;
    request.flags = flags;
    request.name[0] = '\0';
    if (size <= sizeof request.name)
        memcpy(request.name, name, size);
    if (family_of(name) || !linkmap_is_active())
        section_run_with_loader(announce, (void *)name);
    request_is_open = true;
}

static void go_blind(void *name)
{
    Process *process = &watcher.process;
    linkmap_sync(NULL, true);
    EACH (Step, step,
          closure_of_load(process->scratch, &process->loader, (List){0},
                          linkmap_caller(request.caller), name))
        if (family_of(step->name))
            watcher_wake();
    watcher_blind(format(process->scratch, "%s was loaded with dlmopen, out of the watcher's reach",
                         (char *)name));
}

void requests_new_namespace(const char *name, uintptr_t caller)
{
    request.caller = caller;
    section_run_with_loader(go_blind, (void *)name);
}
