// Follows the programs that a job starts under `cudnnwatch run`. With the bare preload it changes
// nothing. A call may come from the child of a vfork or from a signal handler, so it uses
// neither the lock nor an arena.
#pragma once

#include "base/environment.h"
#include "diagnose/record/settings.h"

// At the start of a process, whether or not it is watched: tells each run that it has started.
void exec_announce(const Settings *settings);

// After that, in a process that is watched.
void exec_start_following(Arena *arena, const Settings *settings);

// Whether a shell that is started now can be watched under a run. If not, the run is told.
bool exec_can_follow_shell(void);

typedef struct Exec {
    // Makes the real call with this environment. Returns 0 or an errno value.
    int (*call)(const struct Exec *exec, Environment environment);
    const char *file;
    char *const *arguments;
    Environment environment;
    bool searches;    // PATH
    const int *under; // the descriptor that `file` counts from, or NULL
    const void *more; // whatever else `call` needs
} Exec;

// Returns what `call` returns.
int exec_follow(const Exec *exec);
