// Starts the watcher at the first hook, and starts it afresh in the child of a fork.
#include "shim/life.h"

#include "diagnose/diagnose.h"
#include "shim/intercept/counters.h"
#include "shim/intercept/next.h"
#include "shim/observe/calls.h"
#include "shim/observe/ending.h"
#include "shim/observe/exec.h"
#include "shim/observe/loads.h"
#include "shim/observe/timing.h"
#include "shim/observe/unsettled.h"
#include "shim/observe/watcher.h"
#include "shim/output/console.h"
#include "shim/output/events.h"
#include "shim/output/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/auxv.h>

enum { UNSTARTED, STARTING, ON, OFF };
static atomic_int state;

// The command exports this. Its smoke test must never count as a job's use of the GPU.
extern const char this_program_is_cudnnwatch __attribute__((weak, visibility("default")));

static Watcher at_start;
static bool forked, forked_mid_task;

// A program may rewrite its environment and change folder, so these are read before it runs.
static void start(void *unused)
{
    (void)unused;
    watcher.settings = settings_read(&keep_arena, environ, code_named);
    exec_announce(&watcher.settings);
    if (watcher.settings.level == LEVEL_OFF || &this_program_is_cudnnwatch)
        return;
    exec_start_following(&keep_arena, &watcher.settings);
    // Otherwise the child of every fork would fault libc's symbols in to look these up.
    next(NEXT_execve), next(NEXT_execv), next(NEXT_execvp);
    watcher.files = (FileCache){&keep_arena, &scratch_arena, watcher.settings.built_with};
    watcher.process = process_begin(&watcher.files, environ, machine_here);
    process_set_job(&watcher.process, environment_of_job,
                    watcher.settings.folder || watcher.settings.spools.count);
    timing_start();
    at_start = watcher;
    console_start(&watcher.settings);
    log_start(&watcher.settings);
    state = ON;
    loads_start();
}

// Other threads are gone, and one may have been anywhere; so this only sets flags and counters.
static void after_fork(void)
{
    forked = true;
    forked_mid_task |= !lock_after_fork();
    counters_reset();
    timing_start();
    calls_forget();
    unsettled_forget();
}

// Nothing that the interrupted task could reach can be trusted, so it is all found again.
static void start_over(void)
{
    at_start.process.loader.program = watcher.process.loader.program;
    at_start.process.started_cuda = watcher.process.started_cuda;
    keep_arena = scratch_arena = (Arena){0};
    watcher = at_start;
    file_forget_open();
    loads_forget();
}

// The child keeps the parent's libraries and findings, and starts on a log and calls of its own.
static void become_child(void)
{
    if (forked_mid_task)
        start_over();
    finding_set_inherit(&watcher.findings);
    process_become_child(&watcher.process);
    watcher.awake = forked = forked_mid_task = false;
    log_start(&watcher.settings);
    events_forget();
}

static void before_task(void)
{
    if (forked)
        become_child();
    process_set_environment(&watcher.process, environ);
}

static void out_of_memory(void)
{
    log_mark_incomplete();
    if (watcher.awake)
        console_say_plainly("out of memory: no longer watching this process");
}

bool watcher_is_on(void)
{
    static const LockHandlers handlers = {before_task, watcher_publish, out_of_memory};
    int expected = UNSTARTED;
    // Hooks can run before libc has been initialised. A later one catches up.
    if (state == UNSTARTED && environ &&
        atomic_compare_exchange_strong(&state, &expected, STARTING)) {
        lock_start(&handlers);
        if (!getauxval(AT_SECURE) && with_watcher_lock(start, NULL) && state == ON) {
            pthread_atfork(NULL, NULL, after_fork);
            // Registered before the program's own handlers and ld.so's, so it runs after them.
            on_exit(ending_at_exit, NULL);
        } else {
            state = OFF;
        }
    }
    return state == ON && lock_can_be_taken();
}
