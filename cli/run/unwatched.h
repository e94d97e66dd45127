// The programs of a job in which the watcher never started, and the logs that never arrived.
#pragma once

#include "cli/report/sources.h"
#include "cli/run/child.h"
#include "cli/run/run.h"

// Both come once the job's logs have been read, and add findings, gaps and remarks to the run's
// log.
void unwatched_log_programs(Run *run, const Job *job, const Outcome *outcome);
void unwatched_log_losses(Run *run, const Sources *sources);
