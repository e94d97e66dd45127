// The last look at every fix, which has to take effect, and only in the job's own environment.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/finding.h"

// Returns `fix`, with any step that would not turned into words that say what to change.
Fix fix_with_effect(const Process *process, const Finding *finding, Fix fix);
