// The processes of a job that are still running when its command has ended.
#pragma once

#include "cli/report/job.h"
#include "cli/run/run.h"

// Gives them this long to end, as those that have just been told to stop will.
void survivors_wait(const Run *run, double seconds);

// Once the logs have been read, says which are left. Returns whether any of those uses CUDA.
bool survivors_log(Run *run, const Job *job);
