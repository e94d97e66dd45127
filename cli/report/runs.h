// One folder may hold the logs of several jobs, and each has to be judged by itself.
#pragma once

#include "cli/report/job.h"

// Fills the job's `runs`, oldest first, with at least one. Each `cudnnwatch run` is one, with the
// runs inside it; so are all the logs of the bare preload. Those that hold ranks of one job are
// joined.
void runs_separate(Job *job);
