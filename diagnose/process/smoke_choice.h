// The smoke test for one process: its own files, GPU and variables.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/smoke_plan.h"

// Its lists and strings live in `arena`.
SmokePlan smoke_choose(Arena *arena, const Process *process);
