// The fix that gets an extension's build for the framework that is installed.
#pragma once

#include "diagnose/fixes/install.h"

// `host` is one of the framework's files. There is always a fix, though it may have no command.
Fix fix_match_extension(const Process *process, const CudaUser *extension, const Object *host);
