// Judges a job rank by rank, and words sets of ranks.
#include "cli/report/ranks.h"

#include "base/strings.h"
#include "diagnose/rules/job_rules.h"

#include <limits.h>

enum { MOST_RANGES = 12 };

static int compare_ranks(const void *a, const void *b)
{
    int first = ((const JobProcess *)a)->rank.number;
    int second = ((const JobProcess *)b)->rank.number;
    return (first > second) - (first < second);
}

static List ranked(Arena *arena, List processes)
{
    List result = {0};
    EACH (JobProcess, process, processes)
        if (process->rank.number >= 0 && !process->outer)
            list_add(arena, &result, process);
    list_sort(arena, result, compare_ranks);
    return result;
}

static void add_range(Arena *arena, List *ranges, long long first, long long last)
{
    if (first <= last)
        list_add(arena, ranges,
                 first == last ? format(arena, "%lld", first)
                               : format(arena, "%lld-%lld", first, last));
}

static List ranges_of(Arena *arena, List sorted)
{
    List ranges = {0};
    long long first = 0;
    long long last = -1;
    EACH (JobProcess, process, sorted) {
        if (last < first || process->rank.number > last + 1) {
            add_range(arena, &ranges, first, last);
            first = process->rank.number;
        }
        last = process->rank.number;
    }
    add_range(arena, &ranges, first, last);
    return ranges;
}

const char *ranks_phrase(Arena *arena, List ranges)
{
    bool one = ranges.count == 1 && !contains(ranges.items[0], "-");
    return format(arena, "rank%s %s", one ? "" : "s", join_as_prose(arena, ranges, MOST_RANGES));
}

const char *processes_phrase(Arena *arena, List processes, bool name_host)
{
    const JobProcess *first = list_first(processes);
    if (!first)
        return NULL;
    Map *seen = NULL;
    List names = {0};
    size_t hosts = 0;
    EACH (JobProcess, process, processes) {
        if (process->host && !map_get(seen, process->host)) {
            map_put(arena, &seen, process->host, process);
            hosts++;
        }
        if (process->pid < 0 && names.count < MOST_RANGES)
            list_add_string(arena, &names, process->name);
    }
    List ranges = ranges_of(arena, ranked(arena, processes));
    const char *who = ranges.count          ? ranks_phrase(arena, ranges)
                      : names.count         ? join_as_prose(arena, names, MOST_RANGES)
                      : processes.count > 1 ? format(arena, "%zu processes", processes.count)
                      : first->runner       ? "the command"
                                            : format(arena, "pid %d", first->pid);
    if (hosts > 1)
        return format(arena, "%s on %zu hosts", who, hosts);
    return name_host && first->host ? format(arena, "%s on %s", who, first->host) : who;
}

// The ranks from `first` up to `end` that should have left a log.
static void expected_ranks(const Job *job, List sorted, long long *first, long long *end)
{
    const JobProcess *runner = NULL;
    bool launched_inside = false;
    EACH (JobProcess, process, sorted)
        runner = process->runner ? process : runner;
    EACH (JobProcess, process, sorted)
        launched_inside |= !runner || process->rank.number != runner->rank.number ||
                           process->rank.world_size != runner->rank.world_size;
    *first = *end = 0;
    EACH (JobProcess, process, sorted) {
        if (!job->one_host) {
            *end = process->rank.world_size > *end ? process->rank.world_size : *end;
        } else if (launched_inside && process->rank.first_local >= 0 &&
                   process->rank.local_size > *end - *first) {
            *first = process->rank.first_local;
            *end = *first + process->rank.local_size;
        }
    }
}

bool ranks_judge(Job *job, Verdict *verdict)
{
    Arena *arena = job->arena;
    List sorted = ranked(arena, job->processes);
    List idle = {0};
    long long next;
    long long end;
    expected_ranks(job, sorted, &next, &end);
    *verdict = GPU_USED;
    for (size_t i = 0; i < sorted.count;) {
        const JobProcess *process = sorted.items[i];
        Verdict own = GPU_IDLE;
        for (; i < sorted.count && compare_ranks(sorted.items[i], process) == 0; i++)
            own = ((JobProcess *)sorted.items[i])->gpu > own ? ((JobProcess *)sorted.items[i])->gpu
                                                             : own;
        if (own == GPU_IDLE)
            list_add(arena, &idle, process);
        *verdict = own < *verdict ? own : *verdict;
        add_range(arena, &job->missing_ranks, next,
                  (process->rank.number < end ? process->rank.number : end) - 1);
        next = process->rank.number < next ? next : process->rank.number + 1LL;
    }
    add_range(arena, &job->missing_ranks, next, end - 1);
    job->idle_ranks = ranges_of(arena, idle);
    if (job->missing_ranks.count && *verdict == GPU_USED)
        *verdict = GPU_UNKNOWN;
    return sorted.count > 0;
}

static List version_groups(Job *job, const Family *family)
{
    Arena *arena = job->arena;
    List groups = {0};
    Map *index = NULL;
    EACH (JobLibrary, library, job->libraries) {
        const LoadRecord *record = &library->record;
        if (!same(record->family, family->name) || !record->version || is_cudnn_part(record->path))
            continue;
        VersionGroup *group = map_get(index, record->version);
        if (!group) {
            group = CLONE(arena, (VersionGroup){record});
            map_put(arena, &index, record->version, group);
            list_add(arena, &groups, group);
        }
        EACH (JobProcess, process, ranked(arena, library->processes))
            list_add(arena, &group->processes, process);
    }
    EACH (VersionGroup, group, groups)
        group->ranks = ranks_phrase(arena, ranges_of(arena, ranked(arena, group->processes)));
    return groups;
}

static void compare_family(Job *job, const Family *family)
{
    List groups = version_groups(job, family);
    EACH (VersionGroup, group, groups) {
        const Finding *finding = ranks_differ(job->arena, group, groups);
        if (finding)
            EACH (JobProcess, process, group->processes)
                job_add_finding(job, job->arena, process, finding);
    }
}

void ranks_choose_launcher(Job *job)
{
    int innermost = INT_MAX;
    EACH (JobProcess, process, job->processes)
        if (process->rank.number >= 0 && process->rank.launcher < innermost)
            innermost = process->rank.launcher;
    EACH (JobProcess, process, job->processes)
        process->outer = process->rank.launcher > innermost;
}

void ranks_compare(Job *job)
{
    for (size_t i = 0; family_at(i); i++)
        if (family_at(i)->traits & SAME_ON_ALL_RANKS)
            compare_family(job, family_at(i));
}
