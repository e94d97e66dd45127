// Whether the job used the GPU, and whether it passes its gates.
#pragma once

#include "cli/job.h"
#include "cli/options.h"

// Completes a job whose logs have all been read.
void verdict_conclude(Job *job, const Gate *gate);
