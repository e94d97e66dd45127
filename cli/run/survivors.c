// Finds a job's processes in /proc. Adopting orphans would be simpler, but the job could tell.
#include "cli/run/survivors.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/support/proc.h"
#include "cli/support/signals.h"
#include "diagnose/record/spool.h"

#include <stdio.h>
#include <stdlib.h>

// Those that have started since this process did.
static List younger_processes(Arena *arena)
{
    List younger = {0};
    Living self;
    if (living_read(arena, "/proc/self", &self))
        EACH (Living, other, all_living(arena))
            if (other->started >= self.started)
                list_add(arena, &younger, other);
    return younger;
}

static bool carries_spool(Arena *arena, const Living *living, const char *spool)
{
    FILE *variables = fopen(path_join(arena, living->folder, "environ"), "re");
    char *entry = NULL;
    size_t room = 0;
    bool found = false;
    while (variables && !found && getdelim(&entry, &room, '\0', variables) > 0)
        found = starts_with(entry, SPOOLS_VARIABLE "=") && contains(entry, spool);
    free(entry);
    if (variables)
        fclose(variables);
    return found;
}

// One process can end, and leave a child, while /proc is being listed. So it takes two looks in a
// row to be sure.
void survivors_wait(const Run *run, double seconds)
{
    Arena scratch = {0};
    double deadline = system_uptime() + seconds;
    for (int empty_looks = 0;;) {
        size_t younger = 0;
        bool any = false;
        EACH (Living, living, younger_processes(&scratch)) {
            younger += living->pid != getpid();
            any = any || living->in_exec || carries_spool(&scratch, living, run->spool);
        }
        arena_release(&scratch);
        empty_looks = any ? 0 : empty_looks + 1;
        if (empty_looks > 1 || system_uptime() > deadline || is_asked_to_end())
            return;
        if (younger)
            system_sleep(any ? 20 : 3);
    }
}

// Returns whether it has one. A process that sets its title overwrites its environment.
static bool mark_open_log(const Run *run, const Job *job, const Living *living, bool carries)
{
    const char *host = host_name(run->arena);
    EACH (JobProcess, process, job->processes)
        if (process->pid == living->pid && process->asked_for_cuda && !process->summarised &&
            same(process->host, host) &&
            (carries ||
             file_same(process->executable, path_join(run->arena, living->folder, "exe")))) {
            process->liveness = IS_RUNNING;
            return true;
        }
    return false;
}

bool survivors_log(Run *run, const Job *job)
{
    Arena *arena = run->arena;
    List with_cuda = {0};
    List others = {0};
    EACH (Living, living, younger_processes(arena)) {
        bool carries = carries_spool(arena, living, run->spool);
        bool logs = mark_open_log(run, job, living, carries);
        if (carries || logs)
            list_add(arena, logs ? &with_cuda : &others,
                     format(arena, "%s (pid %d)", living->name, living->pid));
    }
    if (with_cuda.count)
        run_gap(run,
                "still running when the command ended, so not seen to the end: %s; have the "
                "command wait for it, or stop it",
                join_as_prose(arena, with_cuda, 4));
    if (others.count)
        run_remark(
            run,
            (Remark){
                format(arena,
                       "still running when the command ended, without having asked for CUDA: %s",
                       join_as_prose(arena, others, 4)),
                .hides_work = !job->processes.count});
    return with_cuda.count;
}
