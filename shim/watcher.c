#include "shim/watcher.h"

#include "base/environment.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/review.h"
#include "loader/cache.h"
#include "shim/calls.h"
#include "shim/console.h"
#include "shim/ending.h"
#include "shim/events.h"
#include "shim/linkmap.h"
#include "shim/log.h"
#include "shim/section.h"
#include "shim/tally.h"
#include "shim/thunks.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

Watcher watcher;

enum { UNSTARTED, STARTING, ON, OFF };
static atomic_int state;

static Arena keep, scratch;
static Process at_start;
static bool forked, forked_mid_section;

// A program may rewrite its environment and change folder, so these are read before it runs.
static void start(void *unused)
{
    (void)unused;
    watcher.pid = system_pid();
    watcher.settings = settings_read(&keep);
    if (watcher.settings.level == LEVEL_OFF)
        return;
    watcher.process = at_start = (Process){
        .keep = &keep,
        .scratch = &scratch,
        .settings = &watcher.settings,
        .loader = {.library_path = copy(&keep, env_nonempty(environ, "LD_LIBRARY_PATH")),
                   .cache_path = CACHE_PATH},
        .preload = copy(&keep, env_nonempty(environ, "LD_PRELOAD")),
    };
    console_start();
    state = ON;
    linkmap_start();
}

// Other threads are gone, and one may have been anywhere; so this only sets flags and counters.
static void after_fork(void)
{
    forked = true;
    forked_mid_section |= !section_after_fork();
    tally_reset();
    thunks_forget_calls();
    calls_forget_failure();
}

bool watcher_is_on(void)
{
    int expected = UNSTARTED;
    // Hooks can run before libc has been initialised. A later one catches up.
    if (state == UNSTARTED && environ &&
        atomic_compare_exchange_strong(&state, &expected, STARTING)) {
        if (!getauxval(AT_SECURE) && section_run(start, NULL) && state == ON) {
            pthread_atfork(NULL, NULL, after_fork);
            // Registered before the program's own handlers and ld.so's, so it runs after them.
            on_exit(ending_at_exit, NULL);
        } else {
            state = OFF;
        }
    }
    return state == ON && section_is_possible();
}

// The child keeps the parent's libraries and findings, and starts on a log and calls of its own.
static void become_child(void)
{
    bool parent_started_cuda = watcher.started_cuda;
    Process *process = &watcher.process;
    if (forked_mid_section) {
        const Object *program = process->loader.program;
        keep = scratch = (Arena){0};
        *process = at_start;
        process->loader.program = program;
        file_forget_open();
        linkmap_forget();
    }
    EACH (Finding, finding, process->findings)
        finding->inherited = true;
    process->calls = process->failures = (List){0};
    process->failed_requests = NULL;
    process->failed_work = NULL;
    process->smoke = NULL;
    process->ending = STILL_RUNNING;
    process->gpu_used = process->changed = false;
    process->forked = true;
    process->parent_started_cuda = parent_started_cuda;
    watcher.pid = system_pid();
    watcher.awake = forked = forked_mid_section = false;
    log_forget();
    events_forget();
}

void watcher_wake(void)
{
    if (watcher.awake)
        return;
    watcher.awake = true;
    event_process();
    EACH (Load, load, watcher.process.loads)
        if (load->mapped)
            event_load(load, false);
    if (watcher.blind_spot)
        event_blind(watcher.blind_spot);
}

void watcher_blind(const char *reason)
{
    if (watcher.blind_spot)
        return;
    watcher.blind_spot = copy(&keep, reason);
    if (watcher.awake)
        event_blind(reason);
}

void watcher_review(void)
{
    if (watcher.awake && watcher.process.changed && watcher.process.loader.program)
        EACH (Finding, finding, review_process(&watcher.process))
            event_finding(finding);
}

void watcher_begin_section(void)
{
    if (forked)
        become_child();
}

void watcher_end_section(void)
{
    arena_reset(&scratch);
}

void watcher_stop(void)
{
    log_mark_incomplete();
    if (watcher.awake)
        console_say_plainly("out of memory: no longer watching this process");
}
