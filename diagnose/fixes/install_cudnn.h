// The fix that installs a cuDNN which suits its user, and all else in that environment.
#pragma once

#include "diagnose/fixes/install.h"

// `bound` is the cuDNN that `user` gets now, or NULL. `least` may raise the lowest version that
// will do. There is always a fix, though it may have no command.
Fix fix_install_cudnn(const Process *process, const CudaUser *user, int major, Version least,
                      const Load *bound);
