// Which processes are a job's ranks. A launcher has a rank in its environment too, and is none.
#pragma once

#include "cli/report/job.h"

// Sets `outer` for those of one job's JobProcesses whose rank is a launcher's.
void launchers_mark(Arena *arena, List processes);

// After that, gives processes the ranks that they took after they had started. Tests set such
// variables freely, so one counts only as a part of a job that other processes were started in.
void launchers_grant_late_ranks(List processes);

bool holds_rank(const JobProcess *process);
