// The program that a command line names, and whether a preload can reach it.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

// Searches PATH as execvp does. NULL if there is no such file.
const char *executable_locate(Arena *arena, const char *name);

// The command that `env` would run, if `command` is env in a plain form; else `command` itself.
char **executable_behind_env(char **command, bool *loses_preload);

// What the kernel would run for `path`: the file itself, or a script's interpreter.
const char *executable_interpreter(Arena *arena, const char *path);

// Why the program can't be watched, in words that follow its name; NULL if it can.
const char *executable_obstacle(Arena *arena, const char *program);
