// Merges processes' libraries and findings, keeping each only once.
#include "cli/report/job.h"

#include "base/strings.h"
#include "diagnose/diagnose.h"

void exit_merge(Exit *whole, Exit part)
{
    if (part.known && (!whole->known || whole->status == 0))
        *whole = part;
}

JobProcess *job_add_process(Job *job)
{
    JobProcess *process = NEW(job->arena, JobProcess);
    *process = (JobProcess){.pid = -1,
                            .ppid = -1,
                            .rank = NO_RANK,
                            .late_rank = NO_RANK,
                            .cudnn_calls = -1,
                            .kernel_launches = -1};
    list_add(job->arena, &job->processes, process);
    return process;
}

const char *job_string(Job *job, const char *string)
{
    const char *known = string ? map_get(job->strings, string) : NULL;
    if (string && !known) {
        known = copy(job->arena, string);
        map_put(job->arena, &job->strings, known, known);
    }
    return known;
}

static void add_once(Job *job, List *processes, const JobProcess *process)
{
    if (process && (!processes->count || processes->items[processes->count - 1] != process))
        list_add(job->arena, processes, process);
}

void job_add_library(Job *job, Arena *scratch, JobProcess *process, LoadRecord record)
{
    record =
        (LoadRecord){job_string(job, record.path),
                     job_string(job, record.family),
                     job_string(job, record.version),
                     job_string(job, record.version_source),
                     job_string(job, record.requested_by),
                     job_string(job, record.rule),
                     {job_string(job, record.package.name), job_string(job, record.package.version),
                      job_string(job, record.package.manager)},
                     job_string(job, record.fate)};
    // Equal strings now have equal addresses.
    const char *key =
        format(scratch, "%p %p %p %p %p %p", (void *)record.path, (void *)record.version,
               (void *)record.version_source, (void *)record.requested_by, (void *)record.rule,
               (void *)record.package.version);
    JobLibrary *library = map_get(job->library_index, key);
    if (!library) {
        library = NEW(job->arena, JobLibrary);
        library->record = record;
        list_add(job->arena, &job->libraries, library);
        map_put(job->arena, &job->library_index, copy(job->arena, key), library);
    }
    add_once(job, &library->processes, process);
    list_add(job->arena, &process->libraries, library);
}

void job_refine_version(Job *job, Arena *scratch, JobProcess *process, const char *path,
                        Version version)
{
    List *libraries = &process->libraries;
    for (size_t i = 0; i < libraries->count; i++) {
        JobLibrary *vague = libraries->items[i];
        LoadRecord record = vague->record;
        if (!same(record.path, path) || version_parse(record.version).parts >= version.parts)
            continue;
        record.version = version.text;
        record.version_source = "call";
        if (vague->processes.count && vague->processes.items[vague->processes.count - 1] == process)
            vague->processes.items[--vague->processes.count] = NULL;
        job_add_library(job, scratch, process, record);
        libraries->items[i] = libraries->items[--libraries->count];
        libraries->items[libraries->count] = NULL;
    }
}

// Of the same finding in two processes, the one that says more.
static bool outweighs(const Finding *finding, const Finding *old)
{
    if (!old || finding->severity != old->severity)
        return !old || finding->severity > old->severity;
    return (finding->cause && !old->cause) ||
           (finding_is_settled(finding) && !finding_is_settled(old));
}

void job_add_finding(Job *job, Arena *scratch, JobProcess *process, const Finding *finding)
{
    bool ignored = finding->ignored || list_has_string(job->settings->ignored, finding->code);
    // One file can have different faults on different hosts. Only a measurement may differ.
    bool measured = finding_has_flag(finding, MESSAGE_IS_MEASURED);
    const char *key = format(scratch, "%d %s %s", ignored, finding_key(scratch, finding),
                             measured ? "" : finding->message);
    JobFinding *entry = map_get(job->finding_index, key);
    if (!entry) {
        entry = NEW(job->arena, JobFinding);
        list_add(job->arena, ignored ? &job->ignored : &job->findings, entry);
        map_put(job->arena, &job->finding_index, copy(job->arena, key), entry);
    }
    if (outweighs(finding, entry->finding))
        entry->finding = finding_copy(job->arena, finding);
    entry->finding->ignored = ignored;
    add_once(job, &entry->processes, process);
    if (process)
        process->has_findings = true;
}

static int compare_findings(const void *a, const void *b)
{
    return finding_compare(((const JobFinding *)a)->finding, ((const JobFinding *)b)->finding);
}

void job_sort_findings(Job *job)
{
    findings_mark_causes(job_findings(job));
    list_sort(job->arena, job->findings, compare_findings);
}

const Timings *job_slowest(const Job *job)
{
    const Timings *slowest = NULL;
    EACH (JobProcess, process, job->processes)
        if (process->timings.known &&
            (!slowest || process->timings.first_work > slowest->first_work))
            slowest = &process->timings;
    return slowest;
}

const JobFinding *job_entry_of(const Job *job, const Finding *finding)
{
    EACH (JobFinding, entry, job->findings)
        if (entry->finding == finding)
            return entry;
    return NULL;
}

List job_findings(const Job *job)
{
    List findings = {0};
    EACH (JobFinding, entry, job->findings)
        list_add(job->arena, &findings, entry->finding);
    return findings;
}
