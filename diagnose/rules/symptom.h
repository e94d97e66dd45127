// What the rules about symptoms share.
#pragma once

#include "diagnose/rules/rule.h"

// Raises "cudnnCreate failed with ...", whose subject is the Call.
void raise_failed_call(Diagnosis *diagnosis, const Call *call, bool candidate);

// A rule's `fix` that points to the finding's cause. `subject` is the Call that failed, or NULL.
Fix fix_symptom(const Process *process, Finding *finding, const void *subject);
