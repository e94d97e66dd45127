// Settles a job's open findings, and judges its use of the GPU.
#include "cli/report/verdict.h"

#include "base/strings.h"
#include "cli/report/ranks.h"
#include "diagnose/diagnose.h"
#include "diagnose/rules/job_rules.h"

#include <limits.h>

static long long add_counts(long long total, long long count)
{
    return count < 0 ? total : count > LLONG_MAX - total ? LLONG_MAX : total + count;
}

static const char *describe_use(const Job *job)
{
    Arena *arena = job->arena;
    long long calls = 0;
    long long launches = 0;
    bool complete = true;
    EACH (JobProcess, process, job->processes) {
        calls = add_counts(calls, process->cudnn_calls);
        launches = add_counts(launches, process->kernel_launches);
        complete &= process->gpu != GPU_USED || process->cudnn_calls >= 0;
    }
    return format(arena, "the job used %s%s%s",
                  job->gpus.count ? join_as_prose(arena, job->gpus, 4) : "the GPU",
                  complete ? ": " : "", complete ? work_phrase(arena, calls, launches) : "");
}

static const char *why_unknown(const Job *job)
{
    EACH (JobProcess, process, job->processes)
        if (process->gpu == GPU_UNKNOWN && process->blind_spot)
            return process->blind_spot;
    if (job->missing_ranks.count)
        return format(job->arena, "%s left no log", ranks_phrase(job->arena, job->missing_ranks));
    return job->gaps.count ? "not every log could be read" : "the watcher was blind";
}

static void describe_idleness(Job *job, bool gpu_required)
{
    Arena *arena = job->arena;
    bool asked = false;
    EACH (JobProcess, process, job->processes)
        asked |= !process->runner || process->has_findings;
    job_sort_findings(job);
    const Finding *reason = finding_explaining_idle(job_findings(job));
    const char *who = job->idle_ranks.count ? ranks_phrase(arena, job->idle_ranks) : "the job";
    const Finding *finding = gpu_not_used(arena, (Idleness){who, asked, gpu_required, reason});
    job_add_finding(job, arena, NULL, finding);
    job->verdict =
        reason ? format(arena, "%s: %s [%s]", finding->message, reason->message, reason->code)
               : finding->message;
}

static void judge_gpu(Job *job, bool gpu_required)
{
    if (!ranks_judge(job, &job->gpu)) {
        job->gpu = GPU_IDLE;
        EACH (JobProcess, process, job->processes)
            job->gpu = process->gpu > job->gpu ? process->gpu : job->gpu;
    }
    if (job->gpu == GPU_IDLE && job->unread)
        job->gpu = GPU_UNKNOWN;
    if (job->gpu == GPU_USED)
        job->verdict = describe_use(job);
    else if (job->gpu == GPU_UNKNOWN)
        job->verdict =
            format(job->arena, "whether the job used the GPU is unknown: %s", why_unknown(job));
    else
        describe_idleness(job, gpu_required);
}

// A blind spot is a gap unless it is known not to have hidden the process's work.
static void collect_gaps(Job *job)
{
    Map *listed = NULL;
    EACH (JobProcess, process, job->processes) {
        const char *reason = process->blind_spot;
        if (reason && (process->gpu == GPU_UNKNOWN || process->runner) &&
            !map_get(listed, reason) && !starts_with(reason, "a log could not")) {
            map_put(job->arena, &listed, reason, process);
            list_add(job->arena, &job->gaps, reason);
        }
    }
    if (job->missing_ranks.count)
        list_add(
            job->arena, &job->gaps,
            format(job->arena, "%s left no log", ranks_phrase(job->arena, job->missing_ranks)));
}

// A program may mend its own path and exec itself, which starts a new log under the same pid.
static bool was_cured_by_exec(const Job *job, const JobFinding *entry)
{
    const JobProcess *failed = list_first(entry->processes);
    EACH (JobLibrary, library, job->libraries)
        if (failed && same(library->record.path, list_first(entry->finding->files)))
            EACH (JobProcess, process, library->processes)
                if (process != failed && process->pid == failed->pid &&
                    process->host == failed->host)
                    return true;
    return false;
}

// What stood open when a log ended may look different once the whole job is known.
static void settle_candidates(Job *job)
{
    List standing = {0};
    bool failed = job->exit.known && job->exit.status != 0;
    EACH (JobFinding, entry, job->findings) {
        Finding *finding = entry->finding;
        bool open = finding->state == FINDING_CANDIDATE;
        if (open && finding->note_if_job_succeeds && !failed)
            finding->severity = NOTE;
        if (!(open && finding_has_flag(finding, CURED_BY_EXEC) && was_cured_by_exec(job, entry)))
            list_add(job->arena, &standing, entry);
    }
    job->findings = standing;
}

void verdict_give(Job *job, bool gpu_required)
{
    settle_candidates(job);
    ranks_choose_launcher(job);
    ranks_compare(job);
    judge_gpu(job, gpu_required);
    collect_gaps(job);
    job_sort_findings(job);
}
