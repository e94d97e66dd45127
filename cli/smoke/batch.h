// Makes the smoke tests that a job has left for its end, each in the job's own variables.
#pragma once

#include "diagnose/record/smoke_plan.h"

// Returns a Smoke for each SmokePlan, in `arena`. Different GPUs are tested at once. The caller has
// blocked the signals that ask a program to end, and one that is pending stops the tests.
List smoke_batch(Arena *arena, List plans);
