// Reads logs into a Job. What can't be read becomes one of its gaps, and costs nothing else.
#pragma once

#include "cli/report/job.h"

// Every *.jsonl in `folder` whose name starts with `prefix`.
void logs_read(Job *job, const char *folder, const char *prefix);
void log_read(Job *job, const char *path);
