// Judges a running process by the watcher's own rules, from the files that it has mapped.
#pragma once

#include "cli/predict/mapped.h"
#include "cli/predict/predict.h"

// A Process with all that it has mapped. Exits if its program is none that can be judged.
Process *running_process(Arena *arena, const Settings *settings, const Running *running);

// Adds it to the job with those libraries, and with the findings about them and about what its
// frameworks have yet to load. Returns the CudaUsers that those frameworks are.
List running_conclude(Process *process, Job *job, const Running *running);
