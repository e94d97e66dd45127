// Guesses which package asked for a library through ctypes, which leaves no file of its own behind.
#pragma once

#include "diagnose/system/packages.h"

// The wheel in `sites` whose Python code names that library, or NULL if none or several do.
// `loaded` are the paths of the process's files, in order, which favour the wheels that they are
// of.
const Package *wheel_naming_library(Arena *arena, List sites, const char *name, List loaded,
                                    double deadline);
