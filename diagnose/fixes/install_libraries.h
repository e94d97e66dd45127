// The fix for libraries that are not on the machine: supply them, or swap the package that wants
// them.
#pragma once

#include "diagnose/fixes/install.h"

// `failures` are `user`'s. There is always a fix, though it may have no command.
Fix fix_install_libraries(const Process *process, const CudaUser *user, List failures);

// The same only where supplying them would be no cure, or the wrong one; else none.
Fix fix_by_other_build(const Process *process, const CudaUser *user, List failures);
