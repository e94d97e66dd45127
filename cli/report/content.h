// The sentences that the formats for people share. Nothing here is escaped yet.
#pragma once

#include "cli/report/job.h"

// Smoke tests, timings, how the command ended, and the verdict. The verdict only points to a
// reason that is among the Findings `below`.
List content_closing(Arena *arena, const Job *job, List below);

// A heading and the indented changes; nothing without a baseline.
List content_changes(Arena *arena, const Job *job);

// Of a Change, where it may be NULL or empty.
const char *content_value(const char *value);

// Which processes have a finding, or NULL if that goes without saying.
const char *content_where(Arena *arena, const Job *job, List processes, bool name_hosts);

// Whether the closing lines say all that this finding does.
bool content_verdict_says(const Finding *finding);
