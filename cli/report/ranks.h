// A job's ranks: which used the GPU, which left no log, and which bound something else.
#pragma once

#include "cli/report/job.h"

// Returns false if the run has no ranks; else sets its `gpu`, and its idle and missing ranks.
bool ranks_judge(const Job *job, JobRun *run);

// Adds a finding for each library that some ranks have in another version than most.
void ranks_compare(Job *job, const JobRun *run);

// "rank 3" or "ranks 0-2 and 5".
const char *ranks_phrase(Arena *arena, List ranges);

// The same with "on 2 hosts", or "pid 4121", or "12 processes". NULL for none.
const char *processes_phrase(Arena *arena, List processes, bool name_host);
