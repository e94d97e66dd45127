// Chooses between supplying a library and swapping the package that wants it.
#pragma once

#include "diagnose/fixes/install.h"
#include "diagnose/record/finding.h"

// For libraries that are nowhere on the machine. `failures` are `user`'s. There is always a fix,
// though it may have no command. It may add to the finding's evidence.
Fix fix_missing_libraries(const Process *process, Finding *finding, const CudaUser *user,
                          List failures);

// For a library that is there and too old: the release that an installed package asks for.
// None if that is what is bound.
Fix fix_by_required_wheel(const Process *process, const CudaUser *user, const Failure *failure);
