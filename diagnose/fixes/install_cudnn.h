// The fix that installs a cuDNN which suits its user, and all else in that environment.
#pragma once

#include "diagnose/fixes/install.h"

// `bound` is the cuDNN that `user` gets now, or NULL. `least` may raise the lowest version that
// will do. There is always a fix, though it may have no command.
Fix fix_install_cudnn(const Process *process, const CudaUser *user, int major, Version least,
                      const Load *bound);

// The versions of that major to ask for, such as ">=9.3,<10". Only a wheel can be given the pin.
const char *cudnn_constraints(const Process *process, const CudaUser *user, int major,
                              bool as_wheel);
// The wheel beside `home` that installing that cuDNN would overwrite, and that may be needed.
const Package *cudnn_in_the_way(const Process *process, const CudaUser *user, const Package *home,
                                Version cuda, int major);
