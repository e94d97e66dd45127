// Which of a report's processes may still be running.
#pragma once

#include "cli/report/job.h"

// For a job that has been concluded: sets each process's `liveness`, and remarks on them.
void unfinished_remark(Job *job);
