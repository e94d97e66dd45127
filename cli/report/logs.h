// Reads a log into a Job. What can't be read becomes one of its gaps, and costs nothing else.
#pragma once

#include "cli/report/job.h"
#include "cli/report/lines.h"

// `path` is what gaps call it. With `may_be_other`, a file that starts with another program's JSON
// is passed over, and then this returns false.
bool log_read(Job *job, const char *path, Lines lines, bool may_be_other);
