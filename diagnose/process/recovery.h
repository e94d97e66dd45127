// The ways in which a program gets over a failed load.
#pragma once

#include "diagnose/process/facts.h"

// Whether it looks like one of several names, or folders, that are tried in turn.
bool failure_looks_like_probe(const Failure *failure);

// Whether it is made good by `opener`, which may be NULL, getting `load` under `name`.
bool failure_is_cured_by(const Failure *failure, const Load *load, const char *name,
                         const Object *opener);

// Whether what failed over a dependency, or a driver's extra, is now among the mapped Objects.
bool failure_was_retried(const Failure *failure, List objects);
