// A job's ranks: which used the GPU, which left no log, and which bound something else.
#pragma once

#include "cli/report/job.h"

// Comes first: marks the processes whose ranks are those of an outer launcher.
void ranks_choose_launcher(Job *job);

// Sets the job's idle and missing ranks. Returns false if it has no ranks; else sets `verdict`.
bool ranks_judge(Job *job, Verdict *verdict);

// Adds a finding for each library that some ranks have in another version than most.
void ranks_compare(Job *job);

// "rank 3" or "ranks 0-2 and 5".
const char *ranks_phrase(Arena *arena, List ranges);

// The same with "on 2 hosts", or "pid 4121", or "12 processes". NULL for none.
const char *processes_phrase(Arena *arena, List processes, bool name_host);
