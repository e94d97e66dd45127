// What a program that is started under `cudnnwatch run` needs in its environment to be watched.
// All but the first function may be called between vfork and exec.
#pragma once

#include "base/arena.h"
#include "base/environment.h"
#include "loader/executable.h"

// Keeps the watcher's variables, and the library's path, as they are at the start of this process.
void inherit_start(Arena *arena, Environment environment);
const char *inherit_library(void);

// The bytes that inherit_into needs; none if the environment is right as it is.
size_t inherit_room(Environment environment, Executable executable);

// The environment with what it has lost added, or for a loader that would refuse the library,
// with that taken out of LD_PRELOAD.
Environment inherit_into(Environment environment, Executable executable, void *room);
