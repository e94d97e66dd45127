// Compares a job with a good run of it.
#pragma once

#include "cli/report/job.h"

// Reads the good run's logs; NULL for NULL. Exits if there are none.
const Job *baseline_read(Arena *arena, const Settings *settings, const char *path);

// Sets a concluded job's `changes`, the likeliest to matter first. `baseline` may be NULL.
void baseline_compare(Job *job, const Job *baseline);
