// Fixes that install a package, with the tool that the environment was made with.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/fix.h"

// Does `action` to packages or versions of them, in the environment that holds `home`.
PackageChange package_change(const Process *process, const Package *home, PackageAction action,
                             List specs);
// Adds that step for one of them.
void fix_add_package(const Process *process, Fix *fix, const Package *home, PackageAction action,
                     const char *spec);

// Puts a package's files back. There is none for NULL.
Fix fix_reinstall(const Process *process, const Package *package);
// Removes the winner, and puts the loser's files back.
Fix fix_undo_clash(const Process *process, Clash clash);
