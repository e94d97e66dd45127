// Sorts processes into runs, and joins the runs that a launcher started together.
#include "cli/report/runs.h"

#include "base/strings.h"
#include "cli/report/launchers.h"

// A JobRun, while others may still be joined to it.
typedef struct Candidate {
    JobRun *run;
    int world_size;
    Map *ranks;
} Candidate;

// A run's name starts with those of the runs around it, whose logs may or may not be here. Counts
// the process for each that is, and returns the name of the outermost.
static const char *enter_in_runs(Arena *arena, const Map *runners, const JobProcess *process)
{
    const char *name = process->run;
    const char *outermost = NULL;
    for (size_t length = 0; name[length];) {
        length += 1 + strcspn(name + length + 1, "-");
        JobProcess *runner = map_get(runners, name[length] ? copy_span(arena, name, length) : name);
        if (runner && runner != process && runner->logs_unseen > 0)
            runner->logs_unseen--;
        outermost = outermost || !runner ? outermost : runner->run;
    }
    return outermost ? outermost : name;
}

static void take_process(Job *job, JobRun *run, JobProcess *process)
{
    list_add(job->arena, &run->processes, process);
    run->started = run->processes.count == 1 || process->started < run->started ? process->started
                                                                                : run->started;
    exit_merge(&run->exit, process->exit);
    run->command = run->command || !process->runner ? run->command : process->name;
    process->job_run = run;
}

static int compare_starts(const void *a, const void *b)
{
    long long first = ((const JobRun *)a)->started;
    long long second = ((const JobRun *)b)->started;
    return (first > second) - (first < second);
}

static List by_name(Job *job)
{
    Arena *arena = job->arena;
    Map *runners = NULL;
    Map *named = NULL;
    List runs = {0};
    EACH (JobProcess, process, job->processes)
        if (process->runner && process->run)
            map_put(arena, &runners, process->run, process);
    EACH (JobProcess, process, job->processes) {
        const char *name = process->run ? enter_in_runs(arena, runners, process) : "";
        name = job->one_host ? "" : name;
        JobRun *run = map_get(named, name);
        if (!run) {
            list_add(arena, &runs, run = NEW(arena, JobRun));
            map_put(arena, &named, name, run);
        }
        // How an inner run's command ended is the outer command's business.
        if (*name && !same(name, process->run))
            process->exit.known = false;
        take_process(job, run, process);
    }
    list_sort(arena, runs, compare_starts);
    return runs;
}

static bool belongs_with(const Candidate *candidate, int world_size, List ranks)
{
    if (world_size >= 0 && candidate->world_size >= 0 && world_size != candidate->world_size)
        return false;
    EACH (char, rank, ranks)
        if (map_get(candidate->ranks, rank))
            return false;
    return true;
}

// Returns false if the run is a job of its own so far.
static bool join_to_earlier(Job *job, List *candidates, JobRun *run)
{
    Arena *arena = job->arena;
    List ranks = {0};
    int world_size = -1;
    launchers_mark(arena, run->processes);
    EACH (JobProcess, process, run->processes)
        if (holds_rank(process)) {
            list_add(arena, &ranks, format(arena, "%d", process->rank.number));
            world_size =
                process->rank.world_size > world_size ? process->rank.world_size : world_size;
        }
    if (!ranks.count)
        return false;
    Candidate *home = NULL;
    for (size_t i = candidates->count; !home && i-- > 0;)
        home = belongs_with(candidates->items[i], world_size, ranks) ? candidates->items[i] : NULL;
    if (home)
        EACH (JobProcess, process, run->processes)
            take_process(job, home->run, process);
    else
        list_add(arena, candidates, home = CLONE(arena, (Candidate){run}));
    home->world_size = home->run == run || world_size >= 0 ? world_size : home->world_size;
    EACH (char, rank, ranks)
        map_put(arena, &home->ranks, rank, run);
    return home->run != run;
}

void runs_separate(Job *job)
{
    List runs = by_name(job);
    List candidates = {0};
    EACH (JobProcess, process, job->processes)
        if (process->logs_unseen > 0) {
            list_add(job->arena, &job->gaps,
                     format(job->arena, "the run of %s left %d more log%s than there are here",
                            process->name ? process->name : "a command", process->logs_unseen,
                            process->logs_unseen == 1 ? "" : "s"));
            job->unread = true;
        }
    EACH (JobRun, run, runs)
        if (runs.count == 1 || !join_to_earlier(job, &candidates, run))
            list_add(job->arena, &job->runs, run);
    if (!job->runs.count)
        list_add(job->arena, &job->runs, NEW(job->arena, JobRun));
}
