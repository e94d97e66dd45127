// The rules that judge a whole job or an installation, not one process. The command hands them
// their facts. Each returns a Finding in `arena`, or NULL if there is none.
#pragma once

#include "diagnose/record/load_record.h"
#include "diagnose/rules/rule.h"

Finding *header_mismatch(Arena *arena, const Library *front);

// The ranks that bound one version of a library.
typedef struct VersionGroup {
    const LoadRecord *record;
    List processes;
    const char *ranks; // "ranks 0-2 and 5"
} VersionGroup;

// `groups` are all those of one family, and `group` is one of them.
Finding *ranks_differ(Arena *arena, const VersionGroup *group, List groups);

typedef struct Idleness {
    const char *who; // "the job", or its ranks that were idle
    bool asked_for_cuda;
    bool gpu_required;
    const Finding *reason; // or NULL
} Idleness;

Finding *gpu_not_used(Arena *arena, Idleness idleness);

// For reports, whose closing lines can say the same as these findings.
extern const Rule gpu_not_used_rule, smoke_failed_rule;
