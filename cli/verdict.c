#include "cli/verdict.h"

#include "base/strings.h"
#include "cli/ranks.h"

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
    EACH (Member, member, job->members) {
        calls = add_counts(calls, member->cudnn_calls);
        launches = add_counts(launches, member->kernel_launches);
        complete &= member->gpu != GPU_USED || member->cudnn_calls >= 0;
    }
    return format(arena, "the job used %s%s%s",
                  job->gpus.count ? join_as_prose(arena, job->gpus, 4) : "the GPU",
                  complete ? ": " : "", complete ? work_phrase(arena, calls, launches) : "");
}

static const char *why_unknown(const Job *job)
{
    EACH (Member, member, job->members)
        if (member->gpu == GPU_UNKNOWN && member->blind_spot)
            return member->blind_spot;
    if (job->missing_ranks.count)
        return format(job->arena, "%s left no log", ranks_phrase(job->arena, job->missing_ranks));
    return job->gaps.count ? "not every log could be read" : "the watcher was blind";
}

static void describe_idleness(Job *job, const Gate *gate)
{
    Arena *arena = job->arena;
    bool asked = false;
    EACH (Member, member, job->members)
        asked |= !member->runner || member->has_findings;
    job_sort_findings(job);
    const Finding *reason = finding_explaining_idle(job_findings(job));
    const char *who = job->idle_ranks.count ? ranks_phrase(arena, job->idle_ranks) : "the job";
    Finding finding = {
        .code = code_name(GPU_NOT_USED),
        .severity = gate->require_gpu ? ERROR : NOTE,
        .message = format(arena, "%s did no work on the GPU%s", who,
                          asked ? "" : ", and no process that was watched asked for CUDA"),
        .cause = reason ? reason->code : NULL,
        .fix = reason  ? format(arena, "see %s, above", reason->code)
               : asked ? "if it should have, check that the model and its data are put on the GPU"
                       : "if it should have, check that a GPU build of the framework is installed"};
    job_add_finding(job, arena, NULL, &finding);
    job->verdict =
        reason ? format(arena, "%s: %s [%s]", finding.message, reason->message, reason->code)
               : finding.message;
}

static void judge_gpu(Job *job, const Gate *gate)
{
    if (!ranks_judge(job, &job->gpu)) {
        job->gpu = GPU_IDLE;
        EACH (Member, member, job->members)
            job->gpu = member->gpu > job->gpu ? member->gpu : job->gpu;
    }
    if (job->gpu == GPU_IDLE && job->unread)
        job->gpu = GPU_UNKNOWN;
    if (job->gpu == GPU_USED)
        job->verdict = describe_use(job);
    else if (job->gpu == GPU_UNKNOWN)
        job->verdict =
            format(job->arena, "whether the job used the GPU is unknown: %s", why_unknown(job));
    else
        describe_idleness(job, gate);
}

// A blind spot is a gap unless it is known not to have hidden the process's work.
static void collect_gaps(Job *job)
{
    Map *listed = NULL;
    EACH (Member, member, job->members) {
        const char *reason = member->blind_spot;
        if (reason && (member->gpu == GPU_UNKNOWN || member->runner) && !map_get(listed, reason) &&
            !starts_with(reason, "a log could not")) {
            map_put(job->arena, &listed, reason, member);
            list_add(job->arena, &job->gaps, reason);
        }
    }
    if (job->missing_ranks.count)
        list_add(
            job->arena, &job->gaps,
            format(job->arena, "%s left no log", ranks_phrase(job->arena, job->missing_ranks)));
}

static bool gate_catches(const Gate *gate, const Finding *finding)
{
    return (gate->on_errors && finding->severity == ERROR) ||
           (gate->on_warnings && finding->severity == WARNING) ||
           list_has_string(gate->codes, finding->code);
}

static void apply_gate(Job *job, const Gate *gate)
{
    Arena *arena = job->arena;
    job->gated = gate->on_errors || gate->codes.count || gate->require_gpu;
    List codes = {0};
    EACH (Shared, shared, job->findings) {
        shared->fails_gate = gate_catches(gate, shared->finding);
        if (shared->fails_gate && codes.count < CODE_COUNT)
            list_add_string(arena, &codes, shared->finding->code);
    }
    if (codes.count)
        list_add(arena, &job->gate_failures,
                 format(arena, "--fail-on: found %s", join_as_prose(arena, codes, CODE_COUNT)));
    if (gate->require_gpu && job->gpu != GPU_USED)
        list_add(arena, &job->gate_failures,
                 format(arena, "--require-gpu: the verdict is '%s'", verdict_name(job->gpu)));
    if (job->gated && job->gaps.count)
        list_add(arena, &job->gate_failures,
                 "a gate does not pass on what could not be watched or read");
}

// A program may mend its own path and exec itself, which starts a new log under the same pid.
static bool was_cured_by_exec(const Job *job, const Shared *shared)
{
    const Member *failed = list_first(shared->members);
    EACH (Bound, bound, job->libraries)
        if (failed && same(bound->record.path, list_first(shared->finding->files)))
            EACH (Member, member, bound->members)
                if (member != failed && member->pid == failed->pid && member->host == failed->host)
                    return true;
    return false;
}

// What stood open when a log ended may look different once the whole job is known.
static void settle_candidates(Job *job)
{
    List standing = {0};
    bool failed = job->exit.known && job->exit.status != 0;
    EACH (Shared, shared, job->findings) {
        Finding *finding = shared->finding;
        if (finding->candidate && finding->tolerable && !failed)
            finding->severity = NOTE;
        if (!finding->candidate || code_of(finding->code) != LIBRARY_UNREACHABLE ||
            !was_cured_by_exec(job, shared))
            list_add(job->arena, &standing, shared);
    }
    job->findings = standing;
}

void verdict_conclude(Job *job, const Gate *gate)
{
    settle_candidates(job);
    ranks_choose_launcher(job);
    ranks_compare(job);
    judge_gpu(job, gate);
    collect_gaps(job);
    job_sort_findings(job);
    apply_gate(job, gate);
}
