// Runs the watched command so that it behaves as it would under `env`.
#pragma once

#include <sys/types.h>

typedef struct Outcome {
    pid_t pid;
    int error;  // from exec, or 0
    int status; // -1 after a signal
    int signal;
} Outcome;

// What is done about once a second while the command runs.
typedef struct Chore {
    void (*function)(void *argument);
    void *argument;
} Chore;

// Passes signals on until the command ends. They stay blocked afterwards, so that a late one can't
// cut the report short. Of the descriptors that the command inherits, this process keeps only
// stderr and any that `report` names: a path, "-" for stdout, or NULL.
Outcome child_run(char **command, char **environment, const char *report, Chore chore);
