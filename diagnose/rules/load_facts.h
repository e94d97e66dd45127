// What the rules about failed loads share.
#pragma once

#include "diagnose/rules/rule.h"

// Calls `check` with the Failures that stand at each severity, the gravest first, where there are
// any. They are those of a file that is absent, or else the rest.
void for_each_severity(Diagnosis *diagnosis, bool absent,
                       void (*check)(Diagnosis *diagnosis, List failures, Severity severity));

// The start of one finding about these Failures, which are its subject.
FindingSpec spec_of_failures(const Process *process, List failures, Severity severity,
                             const char *file);

// A List of Failures for each package, or other user, that they matter to.
List failures_by_user(const Process *process, List failures);
// The different names that they asked for.
List names_asked_for(Arena *arena, List failures);

// The wheel for another CUDA that has overwritten a library that `user` needs, if one has.
Clash clash_over(const Process *process, const CudaUser *user, const Library *library);
// The same behind a failure: in the file that lacks a symbol, or in the one that asks for too much.
Clash clash_behind(const Process *process, const Failure *failure);

void add_needer_evidence(const Process *process, Finding *finding, const Failure *failure);
