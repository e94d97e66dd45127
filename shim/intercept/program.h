// The file that this process is running. Results live in the given arena.
#pragma once

#include "base/arena.h"

// With links resolved.
const char *program_path(Arena *arena);

// As it was given to exec.
const char *program_launcher(Arena *arena);
