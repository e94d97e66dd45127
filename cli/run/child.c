// Starts the command, and relays signals to it until it ends.
#include "cli/run/child.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/support/status.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A signal sent to the whole process group, as by a terminal or a scheduler, has reached the
// command already, and must not reach it twice. A witness in the group tells the two cases apart.
typedef struct Witness {
    pid_t pid;
    int socket;
} Witness;

enum { WITNESS_WAITS_NANOSECONDS = 50 * 1000 * 1000 };

// So that `pkill cudnnwatch` does not look like a signal to the group.
static void disguise(void)
{
    prctl(PR_SET_NAME, "signal-witness");
    char *end = environ && *environ > program_invocation_name ? *environ : program_invocation_name;
    if (end - program_invocation_name < 1 << 20)
        memset(program_invocation_name, 0, (size_t)(end - program_invocation_name));
}

// Whoever is at the other end of a pipe must notice when the command closes it.
static void let_go_of_descriptors(const char *report, bool keep_stderr)
{
    Arena arena = {0};
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    List paths = folder_list(&arena, "/proc/self/fd", "", NO_DEADLINE);
    EACH (char, path, paths.count ? paths : split(&arena, "0 1 2", " ")) {
        int descriptor = atoi(path_name(path));
        bool needed = (descriptor == STDERR_FILENO && keep_stderr) ||
                      (same(report, "-") ? descriptor == STDOUT_FILENO : file_same(path, report));
        bool inherited = fcntl(descriptor, F_GETFD) == 0;
        if (inherited && !needed && (descriptor > STDERR_FILENO || dup2(nowhere, descriptor) < 0))
            close(descriptor);
    }
    close(nowhere);
    arena_release(&arena);
}

static _Noreturn void bear_witness(int socket)
{
    disguise();
    let_go_of_descriptors(NULL, false);
    for (unsigned char number; read(socket, &number, 1) == 1;) {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, number);
        bool got = sigtimedwait(&only, NULL, &(struct timespec){0, WITNESS_WAITS_NANOSECONDS}) > 0;
        if (write(socket, &got, 1) != 1)
            break;
    }
    _exit(0);
}

static Witness start_witness(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return (Witness){-1, -1};
    pid_t pid = fork();
    close(ends[pid == 0 ? 0 : 1]);
    if (pid == 0)
        bear_witness(ends[1]);
    return (Witness){pid, ends[0]};
}

static bool was_sent_to_group(Witness witness, int number)
{
    unsigned char question = (unsigned char)number;
    bool got = false;
    return send(witness.socket, &question, 1, MSG_NOSIGNAL) == 1 &&
           read(witness.socket, &got, 1) == 1 && got;
}

static _Noreturn void become_command(char **command, char **environment, const sigset_t *mask,
                                     int errors)
{
    // What kills `env` kills the command, as they are one process.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvpe(command[0], command, environment);
    int error = errno;
    _exit(write(errors, &error, sizeof error) < 0 ? EXIT_OWN_FAILURE : EXIT_NOT_FOUND);
}

static int relay_until_end(pid_t child, Witness witness, const sigset_t *relayed, Chore chore)
{
    for (double due = system_uptime() + 1;;) {
        int status;
        // As PID 1 in a container, this process also inherits every orphan.
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == child)
                return status;
        if (system_uptime() >= due) {
            chore.function(chore.argument);
            due = system_uptime() + 1;
        }
        siginfo_t details;
        int number = sigtimedwait(relayed, &details, &(struct timespec){1, 0});
        // A write to a stderr that nobody reads raises SIGPIPE here, not in the command.
        if (number <= 0 || number == SIGCHLD || details.si_pid == getpid())
            continue;
        bool reached = was_sent_to_group(witness, number) && getpgid(child) == getpgrp();
        if (!reached && !(details.si_code == SI_USER && details.si_pid == child))
            kill(child, number);
    }
}

Outcome child_run(char **command, char **environment, const char *report, Chore chore)
{
    sigset_t relayed;
    sigset_t original;
    sigfillset(&relayed);
    // Job control stops and continues this process along with the command.
    const int own[] = {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        sigdelset(&relayed, own[i]);
    sigprocmask(SIG_BLOCK, &relayed, &original);
    void (*on_child)(int) = signal(SIGCHLD, SIG_DFL);

    Witness witness = start_witness();
    int errors[2];
    Outcome outcome = {.pid = pipe2(errors, O_CLOEXEC) == 0 ? fork() : -1};
    if (outcome.pid < 0)
        fail("can't start %s: %s", command[0], strerror(errno));
    if (outcome.pid == 0) {
        signal(SIGCHLD, on_child);
        become_command(command, environment, &original, errors[1]);
    }
    close(errors[1]);
    if (read(errors[0], &outcome.error, sizeof outcome.error) <= 0)
        outcome.error = 0;
    close(errors[0]);
    let_go_of_descriptors(report, true);

    int status = relay_until_end(outcome.pid, witness, &relayed, chore);
    close(witness.socket);
    if (witness.pid > 0)
        waitpid(witness.pid, NULL, 0);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return outcome;
}
