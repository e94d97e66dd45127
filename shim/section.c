#include "shim/section.h"

#include "base/file.h"
#include "base/system.h"
#include "shim/next.h"
#include "shim/watcher.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/futex.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

void call_on_stack(void (*function)(void), void *top);

typedef struct Job {
    Task *task;
    void *argument;
    bool done;
} Job;

enum { FREE, HELD, CONTENDED };

// The program's threads may have only a few kilobytes of stack.
static _Alignas(16) char stack[256 * 1024];
static atomic_int lock;
static atomic_int owner_pid;
static atomic_bool stopped;
static bool exhausted;
static Job *current;
static jmp_buf recovery;
static THREAD_LOCAL bool inside;
static THREAD_LOCAL Job *volatile waiting_for_loader;

static void acquire(void)
{
    int expected = FREE;
    if (!atomic_compare_exchange_strong(&lock, &expected, HELD))
        while (atomic_exchange(&lock, CONTENDED) != FREE)
            syscall(SYS_futex, &lock, FUTEX_WAIT_PRIVATE, CONTENDED, 0L, 0L, 0L);
}

static void release(void)
{
    if (atomic_exchange(&lock, FREE) == CONTENDED)
        syscall(SYS_futex, &lock, FUTEX_WAKE_PRIVATE, 1, 0L, 0L, 0L);
}

static void give_up(void)
{
    _longjmp(recovery, 1);
}

static void attempt(Job *job, bool review)
{
    arena_exhausted = give_up;
    if (exhausted)
        return;
    if (_setjmp(recovery) != 0) {
        exhausted = true;
        return;
    }
    watcher_begin_section();
    job->task(job->argument);
    if (review)
        watcher_review();
    watcher_end_section();
    job->done = true;
}

static void run_current(void)
{
    attempt(current, true);
    if (exhausted && !atomic_exchange(&stopped, true)) {
        file_close_abandoned();
        watcher_stop();
    }
}

bool section_is_possible(void)
{
    return !inside && !stopped;
}

static bool is_own_process(void)
{
    int expected = 0;
    int pid = system_pid();
    return owner_pid == pid || atomic_compare_exchange_strong(&owner_pid, &expected, pid);
}

bool section_run(Task *task, void *argument)
{
    if (!section_is_possible() || !is_own_process())
        return false;
    // A handler must not run on this stack or under this lock, and nor may a cancellation.
    const uint64_t all = UINT64_MAX;
    uint64_t old;
    int saved_errno = errno;
    Job job = {task, argument, false};
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, &old, sizeof old);
    inside = true;
    acquire();
    current = &job;
    call_on_stack(run_current, stack + sizeof stack);
    current = NULL;
    release();
    inside = false;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &old, NULL, sizeof old);
    errno = saved_errno;
    return job.done;
}

bool section_try_briefly(Task *task, void *argument)
{
    int expected = FREE;
    int saved_errno = errno;
    Job job = {task, argument, false};
    if (!section_is_possible())
        return false;
    inside = true;
    if (atomic_compare_exchange_strong(&lock, &expected, HELD)) {
        attempt(&job, false);
        release();
    }
    inside = false;
    errno = saved_errno;
    return job.done;
}

// dlsym runs an IFUNC's resolver while it holds ld.so's lock. dl_iterate_phdr takes a second lock,
// which a fork can leave held for ever, and which programs hold while they wait for their own.
static __attribute__((used)) void (*run_waiting_job(void))(void)
{
    Job *job = waiting_for_loader;
    waiting_for_loader = NULL;
    if (job)
        job->done = section_run(job->task, job->argument);
    return run_current;
}

void cudnnwatch_with_loader_lock(void)
    __attribute__((ifunc("run_waiting_job"), visibility("default")));

bool section_run_with_loader(Task *task, void *argument)
{
    void *(*next_dlsym)(void *, const char *) = next(NEXT_DLSYM);
    Job job = {task, argument, false};
    if (!section_is_possible() || waiting_for_loader)
        return false;
    // Before glibc 2.34 a program without libdl has no dlsym, and can't load or unload either.
    if (!next_dlsym)
        return section_run(task, argument);
    int saved_errno = errno;
    waiting_for_loader = &job;
    next_dlsym(RTLD_DEFAULT, "cudnnwatch_with_loader_lock");
    waiting_for_loader = NULL;
    errno = saved_errno;
    return job.done;
}

bool section_after_fork(void)
{
    owner_pid = system_pid();
    return atomic_exchange(&lock, FREE) == FREE;
}
