// Fixes that install a package, with the tool that the environment was made with.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/fix.h"

// Does `action` to one package or version of it, in the environment that holds `home`.
PackageChange package_change(const Process *process, const Package *home, PackageAction action,
                             const char *spec);

// Puts a package's files back. There is none for NULL.
Fix fix_reinstall(const Process *process, const Package *package);

// That of the library in the process, or else of the kernel module; may be unknown.
Version driver_version(const Process *process);

// The CUDA that `user` works with: its own, or else that of the cudart in the process.
Version cuda_of_user(const Process *process, const CudaUser *user);
