// Which files and GPU a smoke test uses, and how the watcher passes that to the command.
#pragma once

#include "diagnose/process/process.h"

// The subcommand that the watcher starts. It prints one Smoke as JSON.
#define SMOKE_HELPER "smoke-for-watcher"

enum { SMOKE_SECONDS = 30 };

typedef struct SmokePlan {
    const char *cudnn;  // NULL if there is none, or only the GPU's name is wanted
    const char *driver; // NULL leaves it to the loader
    List files;         // what cuDNN may open by name, each after those that it needs
    int device;
} SmokePlan;

// The process's own files and GPU. The result lives in its scratch arena.
SmokePlan smoke_plan(const Process *process);

// To and from a command line: DEVICE CUDNN DRIVER FILE..., with "" for NULL.
void smoke_plan_write(Arena *arena, const SmokePlan *plan, List *arguments);
bool smoke_plan_read(Arena *arena, char **arguments, SmokePlan *plan);
