// What the rules about failed loads share.
#pragma once

#include "diagnose/rules/rule.h"

// Calls `check` with the Failures that stand as errors, and then with those that are notes, where
// there are any. They are those of a file that is absent, or else the rest.
void for_each_severity(Diagnosis *diagnosis, bool absent,
                       void (*check)(Diagnosis *diagnosis, List failures, Severity severity));

// The start of one finding about these Failures, which are its subject.
FindingSpec spec_of_failures(const Process *process, List failures, Severity severity,
                             const char *file);

// The different names that they asked for.
List names_asked_for(Arena *arena, List failures);

// Who is left without the library.
const CudaUser *user_behind(const Process *process, const Failure *failure);

// The best copy for a failure: one of that name, else one that only lacks the name; or NULL.
const Copy *copy_that_would_do(const Process *process, const Failure *failure);

// The wheel for another CUDA that has overwritten the file which lacks a symbol, if one has.
Clash clash_behind(const Process *process, const Failure *failure);

void add_needer_evidence(const Process *process, Finding *finding, const Failure *failure);
