// What this process is running. Results live in the given arena.
#pragma once

#include "base/arena.h"

// With links resolved.
const char *program_path(Arena *arena);

// As it was given to exec.
const char *program_launcher(Arena *arena);

// Python's script or module, or NULL. Never another argument, which may be a secret.
const char *program_script(Arena *arena);

// The script's name, or else the program's.
const char *program_title(Arena *arena, const char *script);
