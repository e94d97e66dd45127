// The fix that installs missing libraries, with the links and the export that reach them.
#pragma once

#include "diagnose/fixes/install.h"

// `failures` are `user`'s, and `cuda` may be unknown. What it would go on to miss is included.
// There is always a fix, though it may have no command.
Fix fix_supply(const Process *process, const CudaUser *user, List failures, Version cuda);
