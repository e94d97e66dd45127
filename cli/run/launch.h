// What a run does before its command starts.
#pragma once

#include "cli/run/run.h"

// The command as logs and messages name it. One that is not found loses what may be a value, or
// arguments that were quoted with it.
const char *command_label(Arena *arena, const char *word);

// Starts the run's log, notes the command's start in the spool, and returns its environment.
char **launch_prepare(Run *run, const char *word);
