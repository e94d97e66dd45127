// Fixes that swap one package for another.
#pragma once

#include "diagnose/fixes/install.h"
#include "diagnose/system/builds.h"

// The way to a framework's GPU build that this driver can run. It may have no command.
Fix fix_gpu_build(const Process *process, const CpuBuild *build);

// Removes the winner, and puts the loser's files back.
Fix fix_undo_clash(const Process *process, Clash clash);
