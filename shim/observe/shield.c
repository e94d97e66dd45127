// Stands in for the job's signal actions, and pauses its alarm clock.
#include "shim/observe/shield.h"

#include "base/list.h"
#include "base/system.h"
#include "shim/intercept/next.h"

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static struct sigaction actions[NSIG];
static struct itimerval alarm_clock;
static atomic_bool hit;
static int raised_in;

// libc's sigaction. Runtimes and sanitizers put their own in front, which keeps a table of
// handlers.
static __typeof__(sigaction) *set_action;

// Faults are the job's own doing, and the rest end no process.
static bool is_left_alone(int number)
{
    static const int numbers[] = {SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,  SIGSEGV, SIGSYS,
                                  SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG,  SIGWINCH};
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (numbers[i] == number)
            return true;
    return false;
}

// A collector stops its threads by signal, and an exit handler may wait for a worker's.
static bool is_from_job(const siginfo_t *details)
{
    siginfo_t child;
    if (details->si_code != SI_USER && details->si_code != SI_QUEUE && details->si_code != SI_TKILL)
        return details->si_signo == SIGIO;
    return details->si_pid == raised_in || syscall(SYS_waitid, P_PID, details->si_pid, &child,
                                                   WEXITED | WNOHANG | WNOWAIT | __WALL, NULL) == 0;
}

static void take_signal(int number, siginfo_t *details, void *context)
{
    const struct sigaction *own = &actions[number];
    int saved_errno = errno;
    bool from_timer = details->si_code == SI_TIMER || number == SIGALRM || number == SIGVTALRM ||
                      number == SIGPROF;
    if (system_pid() != raised_in) {
        // Another thread has forked meanwhile, and the child has not finished.
        set_action(number, own, NULL);
        raise(number);
    } else if (own->sa_handler == SIG_DFL || !is_from_job(details)) {
        hit |= !from_timer;
    } else if (own->sa_flags & SA_SIGINFO) {
        own->sa_sigaction(number, details, context);
    } else {
        own->sa_handler(number);
    }
    errno = saved_errno;
}

void shield_raise(void)
{
    raised_in = system_pid();
    set_action = libc_function("sigaction");
    for (int number = 1; set_action && number < NSIG; number++) {
        if (is_left_alone(number) || set_action(number, NULL, &actions[number]) != 0 ||
            actions[number].sa_handler == SIG_IGN)
            continue;
        struct sigaction action = actions[number];
        action.sa_sigaction = take_signal;
        action.sa_flags = SA_SIGINFO | SA_RESTART | (action.sa_flags & (SA_ONSTACK | SA_NODEFER));
        set_action(number, &action, NULL);
    }
    syscall(SYS_setitimer, ITIMER_REAL, &(struct itimerval){0}, &alarm_clock);
}

void shield_lower(void)
{
    for (int number = 1; set_action && number < NSIG; number++) {
        struct sigaction now;
        if (set_action(number, NULL, &now) == 0 && now.sa_sigaction == take_signal)
            set_action(number, &actions[number], NULL);
    }
    if (timerisset(&alarm_clock.it_value))
        syscall(SYS_setitimer, ITIMER_REAL, &alarm_clock, NULL);
}

bool shield_was_hit(void)
{
    return hit;
}
