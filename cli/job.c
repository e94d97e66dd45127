#include "cli/job.h"

#include "base/strings.h"

Member *job_add_member(Job *job)
{
    Member *member = NEW(job->arena, Member);
    *member = (Member){.pid = -1,
                       .rank = -1,
                       .world_size = -1,
                       .first_local_rank = -1,
                       .local_size = -1,
                       .cudnn_calls = -1,
                       .kernel_launches = -1};
    list_add(job->arena, &job->members, member);
    return member;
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

static void add_member(Job *job, List *members, const Member *member)
{
    if (member && (!members->count || members->items[members->count - 1] != member))
        list_add(job->arena, members, member);
}

void job_add_library(Job *job, Arena *scratch, Member *member, LoadRecord record)
{
    record =
        (LoadRecord){job_string(job, record.path),         job_string(job, record.family),
                     job_string(job, record.version),      job_string(job, record.version_source),
                     job_string(job, record.requested_by), job_string(job, record.rule)};
    // Equal strings now have equal addresses.
    const char *key =
        format(scratch, "%p %p %p %p %p", (void *)record.path, (void *)record.version,
               (void *)record.version_source, (void *)record.requested_by, (void *)record.rule);
    Bound *bound = map_get(job->library_index, key);
    if (!bound) {
        bound = NEW(job->arena, Bound);
        bound->record = record;
        list_add(job->arena, &job->libraries, bound);
        map_put(job->arena, &job->library_index, copy(job->arena, key), bound);
    }
    add_member(job, &bound->members, member);
    list_add(job->arena, &member->libraries, bound);
}

void job_refine_version(Job *job, Arena *scratch, Member *member, const char *path, Version version)
{
    List *libraries = &member->libraries;
    for (size_t i = 0; i < libraries->count; i++) {
        Bound *vague = libraries->items[i];
        LoadRecord record = vague->record;
        if (!same(record.path, path) || version_parse(record.version).parts >= version.parts)
            continue;
        record.version = version.text;
        record.version_source = "call";
        if (vague->members.count && vague->members.items[vague->members.count - 1] == member)
            vague->members.items[--vague->members.count] = NULL;
        job_add_library(job, scratch, member, record);
        libraries->items[i] = libraries->items[--libraries->count];
        libraries->items[libraries->count] = NULL;
    }
}

static Finding *copy_finding(Job *job, const Finding *from)
{
    Finding finding = {.code = job_string(job, from->code),
                       .severity = from->severity,
                       .candidate = from->candidate,
                       .tolerable = from->tolerable,
                       .message = job_string(job, from->message),
                       .files = list_copy_strings(job->arena, from->files),
                       .cause = job_string(job, from->cause),
                       .fix = job_string(job, from->fix),
                       .command = job_string(job, from->command)};
    EACH (Evidence, line, from->evidence) {
        Evidence evidence = {job_string(job, line->label), job_string(job, line->text)};
        list_add(job->arena, &finding.evidence,
                 arena_clone(job->arena, &evidence, sizeof evidence));
    }
    return arena_clone(job->arena, &finding, sizeof finding);
}

void job_add_finding(Job *job, Arena *scratch, Member *member, const Finding *finding)
{
    if (list_has_string(job->settings->ignored, finding->code))
        return;
    // One file can have different faults on different hosts. Only a measurement may differ.
    bool measured = is_one_of(finding->code, "gpu-memory-full smoke-failed");
    const char *key =
        format(scratch, "%s %s", finding_key(scratch, finding), measured ? "" : finding->message);
    Shared *shared = map_get(job->finding_index, key);
    if (!shared) {
        shared = NEW(job->arena, Shared);
        list_add(job->arena, &job->findings, shared);
        map_put(job->arena, &job->finding_index, copy(job->arena, key), shared);
    }
    const Finding *old = shared->finding;
    if (!old || finding->severity > old->severity ||
        (finding->severity == old->severity &&
         ((finding->cause && !old->cause) || (old->candidate && !finding->candidate))))
        shared->finding = copy_finding(job, finding);
    add_member(job, &shared->members, member);
    if (member)
        member->has_findings = true;
}

static int compare_shared(const void *a, const void *b)
{
    return finding_compare(((const Shared *)a)->finding, ((const Shared *)b)->finding);
}

void job_sort_findings(Job *job)
{
    list_sort(job->arena, job->findings, compare_shared);
}

List job_findings(const Job *job)
{
    List findings = {0};
    EACH (Shared, shared, job->findings)
        list_add(job->arena, &findings, shared->finding);
    return findings;
}
