// Judges the notes of starts that are left in the spool, and the losses that were told by socket.
#include "cli/run/unwatched.h"

#include "base/path.h"
#include "base/strings.h"
#include "cli/predict/predict.h"
#include "cli/support/executable.h"
#include "cli/support/status.h"
#include "diagnose/diagnose.h"
#include "diagnose/record/start.h"

#include <fcntl.h>
#include <limits.h>

enum { MOST_NAMED = 3, MOST_PREDICTED = 64, MOST_LOSSES = 64 };

// Privileged programs that start others, and so may have hidden the job's work.
#define LAUNCHERS "sudo su doas pkexec sg newgrp ksu firejail"

static const struct {
    const char *one, *several;
} obstacles[OBSTACLE_COUNT] = {
    [OBSTACLE_NONE] = {"did not start, or did not load the watcher"},
    [OBSTACLE_STATIC] = {"is statically linked", "are statically linked"},
    [OBSTACLE_MUSL] = {"uses musl, not glibc", "use musl, not glibc"},
    [OBSTACLE_FOREIGN] = {"is for another CPU", "are for another CPU"},
    [OBSTACLE_PRIVILEGED] = {"is setuid or otherwise privileged, so the loader ignores preloads",
                             "are setuid or otherwise privileged, so the loader ignores preloads"},
    [OBSTACLE_UNREADABLE] = {"may not read libcudnnwatch.so; install it where every user can"},
    [OBSTACLE_TURNED_OFF] = {"ran with CUDNNWATCH_LEVEL=off"},
};

static const char *program_of(Arena *arena, const Start *start)
{
    const char *path = start->program + (starts_with(start->program, "./") ? 2 : 0);
    return executable_interpreter(arena,
                                  *path == '/' ? path : path_join(arena, start->folder, path));
}

static Environment own_environment(Arena *scratch)
{
    (void)scratch;
    return environ;
}

// When ld.so refuses a program, no preload gets to run. Returns whether the model agrees.
static bool log_refusal(Run *run, const Start *start)
{
    Settings settings = settings_read(run->arena, start->environment, code_named);
    settings.built_with =
        settings.built_with.parts ? settings.built_with : run->settings->built_with;
    // Its search path may count from there.
    int here = open(".", O_PATH | O_CLOEXEC);
    bool moved = here >= 0 && chdir(start->folder) == 0;
    Process *process =
        predict_process(run->arena, &settings, start->environment, program_of(run->arena, start));
    if (process) {
        process_set_job(process, own_environment, true);
        predict_start(process);
    }
    bool refused = process && process->failures.count;
    if (refused) {
        process_end(process, ENDED_BADLY);
        EACH (Finding, finding, predict_findings(process, &settings))
            run_log(run, finding_event(run->arena, getpid(), finding));
    }
    if (moved && fchdir(here) != 0)
        complain("can't return to the folder that it was started in");
    close(here);
    return refused;
}

// A function that is bound at its first call ends a program that has started, with status 127.
static void log_late_refusal(Run *run, const Job *job, const Outcome *outcome)
{
    const JobProcess *last = NULL;
    EACH (JobProcess, process, job->processes)
        if (process->pid == outcome->pid && (!last || process->started > last->started))
            last = process;
    if (outcome->status != EXIT_NOT_FOUND || !last || last->summarised || !last->executable)
        return;
    Arena *arena = run->arena;
    List environment = list_of(
        arena, format(arena, "LD_LIBRARY_PATH=%s", last->library_path ? last->library_path : ""));
    for (char **entry = environ; *entry; entry++)
        list_add(arena, &environment, *entry);
    log_refusal(run, &(Start){last->executable, OBSTACLE_NONE, (Environment)environment.items,
                              path_absolute(arena, "")});
}

static bool is_linked_to_cuda(Arena *arena, const char *program)
{
    return object_needs_family(object_read(arena, program, NULL), NULL);
}

// Most such programs are helpers, which must fail no gate.
static bool may_have_been_job(const Run *run, const Job *job, Obstacle obstacle,
                              const char *program)
{
    bool hides_others = obstacle == OBSTACLE_PRIVILEGED && is_one_of(path_name(program), LAUNCHERS);
    return obstacle >= OBSTACLE_UNREADABLE || is_linked_to_cuda(run->arena, program) ||
           (!job->processes.count && (hides_others || !start_was_seen(run->spool)));
}

static const char *describe(Arena *arena, Obstacle obstacle, List programs)
{
    bool several = programs.count > 1 && obstacles[obstacle].several;
    return format(arena, "%s, which %s", join_as_prose(arena, programs, MOST_NAMED),
                  several ? obstacles[obstacle].several : obstacles[obstacle].one);
}

static void log_obstacle(Run *run, const Job *job, Obstacle obstacle, List programs)
{
    Arena *arena = run->arena;
    List jobs = {0};
    List helpers = {0};
    EACH (char, program, programs)
        if (may_have_been_job(run, job, obstacle, program))
            list_add(arena, &jobs, program);
        else if (!starts_with(path_name(program), "ld-linux")) // ldd tries every CPU's loader
            list_add(arena, &helpers, program);
    if (jobs.count)
        run_gap(run, "could not watch %s", describe(arena, obstacle, jobs));
    // A static helper's children are watched, and nearly every Python job runs ldconfig.
    if (helpers.count && obstacle != OBSTACLE_NONE && obstacle != OBSTACLE_STATIC)
        run_remark(run, (Remark){format(arena, "taken for a helper, and not watched: %s",
                                        describe(arena, obstacle, helpers)),
                                 .hides_work = !job->processes.count});
}

void unwatched_log_programs(Run *run, const Job *job, const Outcome *outcome)
{
    Arena *arena = run->arena;
    List programs[OBSTACLE_COUNT] = {0};
    List gone = {0};
    size_t predicted = 0;
    log_late_refusal(run, job, outcome);
    EACH (Start, start, starts_read(arena, run->spool)) {
        const char *program = program_of(arena, start);
        if (start->obstacle == OBSTACLE_NONE && !file_exists(program))
            list_add_string(arena, &gone, program);
        else if (start->obstacle == OBSTACLE_NONE && ++predicted == MOST_PREDICTED + 1)
            run_gap(run, "more than %d programs did not start, and the rest were not examined",
                    MOST_PREDICTED);
        else if (start->obstacle ||
                 (predicted <= MOST_PREDICTED && !log_refusal(run, start) && outcome->status == 0))
            list_add_string(arena, &programs[start->obstacle], program);
    }
    for (Obstacle obstacle = 0; obstacle < OBSTACLE_COUNT; obstacle++)
        log_obstacle(run, job, obstacle, programs[obstacle]);
    if (gone.count)
        run_gap(run, "%s did not start, and can't be examined, having been deleted since",
                join_as_prose(arena, gone, MOST_NAMED));
}

void unwatched_log_losses(Run *run, const Sources *sources)
{
    Arena *arena = run->arena;
    if (!file_exists(format(arena, "%s/%s.jsonl", run->spool, run->stem)))
        run_gap(run, "logs may have been lost: %s was deleted while the command ran",
                run->temporary);
    List lost = {0};
    char message[LONGEST_SPOOL + PATH_MAX];
    for (ssize_t got; lost.count <= MOST_LOSSES &&
                      (got = recv(run->losses, message, sizeof message - 2, 0)) >= 0;) {
        message[got] = message[got + 1] = '\0';
        const char *what = message + strlen(message) + 1;
        if (same(message, run->spool) && !sources_have(sources, what))
            list_add_string(arena, &lost, copy(arena, what));
    }
    if (lost.count)
        run_gap(run,
                "no log arrived from a part of the job (%s); if it can't reach %s, name a folder "
                "that it can with --dir",
                join_as_prose(arena, lost, MOST_NAMED), path_folder(arena, run->temporary));
}
