// A log without an end is that of a process that runs, or of one that was killed or called _exit.
// Only on its own host can the two be told apart.
#include "cli/report/unfinished.h"

#include "base/path.h"
#include "base/strings.h"
#include "cli/report/ranks.h"
#include "cli/support/proc.h"
#include "diagnose/record/event.h"

// In microseconds. The clock may have been set since the process started.
enum { SLACK = 2000000 };

static Liveness liveness_of(const JobProcess *process, const char *host)
{
    if (process->summarised || process->exit.known || process->pid < 0)
        return HAS_ENDED;
    if (!same(process->host, host))
        return process->job_run->exit.known ? HAS_ENDED : MAY_BE_RUNNING;
    Arena scratch = {0};
    Living living;
    // A younger process has only got its number.
    bool is_there = living_read(&scratch, format(&scratch, "/proc/%d", process->pid), &living) &&
                    living_since(&living) <= process->started + SLACK;
    arena_release(&scratch);
    return is_there ? IS_RUNNING : HAS_ENDED;
}

void unfinished_remark(Job *job)
{
    Arena *arena = job->arena;
    const char *host = host_name(arena);
    List running = {0};
    List elsewhere = {0};
    EACH (JobProcess, process, job->processes) {
        process->liveness = liveness_of(process, host);
        if (process->liveness == IS_RUNNING)
            list_add(arena, &running,
                     format(arena, "%s (pid %d)",
                            process->runner ? "cudnnwatch run"
                            : process->name ? process->name
                                            : path_name(process->executable ? process->executable
                                                                            : "a program"),
                            process->pid));
        if (process->liveness == MAY_BE_RUNNING)
            list_add(arena, &elsewhere, process);
    }
    if (running.count)
        list_add(arena, &job->remarks,
                 format(arena, "still running, so this is the state so far: %s",
                        join_as_prose(arena, running, 4)));
    if (elsewhere.count)
        list_add(arena, &job->remarks,
                 format(arena, "may still be running, or may have been killed, on another host: %s",
                        processes_phrase(arena, elsewhere, false)));
}
