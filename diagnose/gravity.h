// How much a failed load matters. Programs probe, retry and do without, and all of that is normal.
#pragma once

#include "diagnose/failures.h"
#include "diagnose/finding.h"

// False for a failure that is not worth a word, at least not yet.
bool failure_stands(Process *process, const Failure *failure);

// For STILL_RUNNING: the severity if the process were to die now.
Severity failure_severity(Process *process, const Failure *failure, Ending ending);
