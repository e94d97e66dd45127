// The sentences that the formats for people share. Nothing here is escaped yet.
#pragma once

#include "cli/report/job.h"

// Smoke tests, timings, how the command ended, and the verdict. The verdict only points to a
// reason that is among the Findings `below`.
List content_closing(Arena *arena, const Job *job, List below);

// Which processes have a finding, or NULL if that goes without saying.
const char *content_where(Arena *arena, const Job *job, List processes, bool name_hosts);
