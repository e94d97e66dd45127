// What all of a job's logs come to: which findings stand, and whether the GPU was used.
#pragma once

#include "cli/report/job.h"

// With `gpu_required`, a job that did no work on the GPU has an error, and not a note.
void verdict_give(Job *job, bool gpu_required);
