#include "cli/ranks.h"

#include "base/strings.h"
#include "diagnose/families.h"

#include <stdint.h>

enum { MOST_RANGES = 12 };

static int compare_ranks(const void *a, const void *b)
{
    int first = ((const Member *)a)->rank;
    int second = ((const Member *)b)->rank;
    return (first > second) - (first < second);
}

static List ranked(Arena *arena, List members)
{
    List result = {0};
    EACH (Member, member, members)
        if (member->rank >= 0 && !member->outer)
            list_add(arena, &result, member);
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
    EACH (Member, member, sorted) {
        if (last < first || member->rank > last + 1) {
            add_range(arena, &ranges, first, last);
            first = member->rank;
        }
        last = member->rank;
    }
    add_range(arena, &ranges, first, last);
    return ranges;
}

const char *ranks_phrase(Arena *arena, List ranges)
{
    bool one = ranges.count == 1 && !contains(ranges.items[0], "-");
    return format(arena, "rank%s %s", one ? "" : "s", join_as_prose(arena, ranges, MOST_RANGES));
}

const char *members_phrase(Arena *arena, List members, bool name_host)
{
    const Member *first = list_first(members);
    if (!first)
        return NULL;
    Map *seen = NULL;
    List names = {0};
    size_t hosts = 0;
    EACH (Member, member, members) {
        if (member->host && !map_get(seen, member->host)) {
            map_put(arena, &seen, member->host, member);
            hosts++;
        }
        if (member->pid < 0 && names.count < MOST_RANGES)
            list_add_string(arena, &names, member->name);
    }
    List ranges = ranges_of(arena, ranked(arena, members));
    const char *who = ranges.count        ? ranks_phrase(arena, ranges)
                      : names.count       ? join_as_prose(arena, names, MOST_RANGES)
                      : members.count > 1 ? format(arena, "%zu processes", members.count)
                      : first->runner     ? "the command"
                                          : format(arena, "pid %d", first->pid);
    if (hosts > 1)
        return format(arena, "%s on %zu hosts", who, hosts);
    return name_host && first->host ? format(arena, "%s on %s", who, first->host) : who;
}

// The ranks from `first` up to `end` that should have left a log.
static void expected_ranks(const Job *job, List sorted, long long *first, long long *end)
{
    const Member *runner = NULL;
    bool launched_inside = false;
    EACH (Member, member, sorted)
        runner = member->runner ? member : runner;
    EACH (Member, member, sorted)
        launched_inside |=
            !runner || member->rank != runner->rank || member->world_size != runner->world_size;
    *first = *end = 0;
    EACH (Member, member, sorted) {
        if (!job->one_host) {
            *end = member->world_size > *end ? member->world_size : *end;
        } else if (launched_inside && member->first_local_rank >= 0 &&
                   member->local_size > *end - *first) {
            *first = member->first_local_rank;
            *end = *first + member->local_size;
        }
    }
}

bool ranks_judge(Job *job, Verdict *verdict)
{
    Arena *arena = job->arena;
    List sorted = ranked(arena, job->members);
    List idle = {0};
    long long next;
    long long end;
    expected_ranks(job, sorted, &next, &end);
    *verdict = GPU_USED;
    for (size_t i = 0; i < sorted.count;) {
        const Member *member = sorted.items[i];
        Verdict own = GPU_IDLE;
        for (; i < sorted.count && compare_ranks(sorted.items[i], member) == 0; i++)
            own = ((Member *)sorted.items[i])->gpu > own ? ((Member *)sorted.items[i])->gpu : own;
        if (own == GPU_IDLE)
            list_add(arena, &idle, member);
        *verdict = own < *verdict ? own : *verdict;
        add_range(arena, &job->missing_ranks, next, (member->rank < end ? member->rank : end) - 1);
        next = member->rank < next ? next : member->rank + 1LL;
    }
    add_range(arena, &job->missing_ranks, next, end - 1);
    job->idle_ranks = ranges_of(arena, idle);
    if (job->missing_ranks.count && *verdict == GPU_USED)
        *verdict = GPU_UNKNOWN;
    return sorted.count > 0;
}

// The ranks that have one version of one library.
typedef struct Camp {
    const LoadRecord *record;
    List members;
} Camp;

static List camps_of(Job *job, const Family *family)
{
    List camps = {0};
    Map *index = NULL;
    EACH (Bound, bound, job->libraries) {
        const LoadRecord *record = &bound->record;
        if (!same(record->family, family->name) || !record->version || is_cudnn_part(record->path))
            continue;
        Camp *camp = map_get(index, record->version);
        if (!camp) {
            camp = NEW(job->arena, Camp);
            camp->record = record;
            map_put(job->arena, &index, record->version, camp);
            list_add(job->arena, &camps, camp);
        }
        EACH (Member, member, bound->members)
            if (member->rank >= 0 && !member->outer)
                list_add(job->arena, &camp->members, member);
    }
    return camps;
}

static const char *ranks_of(Arena *arena, const Camp *camp)
{
    return ranks_phrase(arena, ranges_of(arena, ranked(arena, camp->members)));
}

static void compare_family(Job *job, const Family *family)
{
    Arena *arena = job->arena;
    List camps = camps_of(job, family);
    const Camp *most = list_first(camps);
    EACH (Camp, camp, camps)
        most = camp->members.count > most->members.count ? camp : most;
    const char *usual = most ? ranks_of(arena, most) : NULL;
    EACH (Camp, camp, camps) {
        // Ranks that all hold the same two versions do not differ.
        if (!camp->members.count || same(ranks_of(arena, camp), usual))
            continue;
        Finding finding = {.code = code_name(RANKS_DIFFER),
                           .severity = NOTE,
                           .message = format(arena, "%s bound %s %s, where %s bound %s",
                                             ranks_of(arena, camp), family->title,
                                             camp->record->version, usual, most->record->version),
                           .fix = "give every host the same environment, or results and speed may "
                                  "differ between ranks"};
        list_add(arena, &finding.files, camp->record->path);
        list_add_string(arena, &finding.files, most->record->path);
        EACH (Member, member, camp->members)
            job_add_finding(job, arena, member, &finding);
    }
}

void ranks_choose_launcher(Job *job)
{
    size_t innermost = SIZE_MAX;
    EACH (Member, member, job->members)
        if (member->rank >= 0 && member->rank_depth < innermost)
            innermost = member->rank_depth;
    EACH (Member, member, job->members)
        member->outer = member->rank_depth > innermost;
}

void ranks_compare(Job *job)
{
    EACH (char, name, split(job->arena, "driver cudart cudnn cublas nccl tensorrt", " "))
        compare_family(job, family_named(name));
}
