// Runs the smoke test in a child, and makes a result of however that ends.
#pragma once

#include "diagnose/record/smoke_plan.h"

// The result lives in `arena`.
Smoke smoke_run(Arena *arena, SmokePlan plan, bool for_job, double seconds);
