// One change to the environment that holds the checked fixes of all of a job's findings.
#pragma once

#include "cli/report/job.h"

typedef struct MergedFix {
    const char *command; // one line for bash; NULL if there is nothing to change
    List cured;          // the Findings whose fixes are in it
    List clashing;       // those whose fixes would undo an earlier one's
} MergedFix;

MergedFix merged_fix_of(Arena *arena, const Job *job);
