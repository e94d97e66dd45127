// How much a failed load matters. Programs probe, retry and do without, and all of that is normal.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/finding.h"

// False for a failure that is not worth a word, at least not yet.
bool failure_stands(const Process *process, const Failure *failure);

// How much, if the process ends that way. For STILL_RUNNING: if it were to die now.
Severity load_severity(const Process *process, const Failure *failure, Ending ending);

// Whether the job does without the GPU over it, even if it has none to lose.
bool failure_keeps_off_gpu(const Process *process, const Failure *failure);

// Whether the program is known not to try again, so that there is no need to wait for its end.
bool failure_is_final(const Process *process, const Failure *failure);
