// The watcher's library, as the command finds it.
#pragma once

#include "base/arena.h"

// The command's own file.
const char *command_own_path(Arena *arena);

// Looks beside the command, then where `make install` and the wheel put it. Exits if it is absent.
const char *preload_find(Arena *arena);
