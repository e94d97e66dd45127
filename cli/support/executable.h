// The program that a command line names.
#pragma once

#include "base/arena.h"

// Searches PATH as execvp does. NULL if there is no such file.
const char *executable_locate(Arena *arena, const char *name);

// What the kernel would run for `path`: the file itself, or a script's interpreter.
const char *executable_interpreter(Arena *arena, const char *path);
