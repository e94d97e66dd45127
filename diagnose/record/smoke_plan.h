// Which files and GPU a smoke test uses, and how the watcher passes that to the command: on a
// command line for a test that it waits for, or in a spool for `run` to make at the end.
#pragma once

#include "base/environment.h"
#include "base/text.h"
#include "diagnose/record/smoke.h"
#include "diagnose/record/spool.h"

// The subcommand that makes the test. It prints one Smoke as JSON.
#define SMOKE_HELPER "smoke-for-watcher"

enum { SMOKE_SECONDS = 30, SMOKE_SLOW_SECONDS = 3 };

#define SMOKE_STILL_RUNNING                                                                        \
    "the smoke test is still running (%d s at most; Ctrl-C stops it, and CUDNNWATCH_SMOKE=off "    \
    "turns it off)"

typedef struct SmokePlan {
    const char *cudnn;  // NULL if there is none, or only the GPU's name is wanted
    const char *driver; // NULL leaves it to the loader
    List files;         // what cuDNN may open by name, each after those that it needs
    int device;
    const char *gpu; // tells it from the machine's others, however a process numbers them
    bool gpu_used;
    List stamps;    // each file's file_stamp when the job loaded it, a space, and its path
    List variables; // as the job's loader and driver read them; without "=" if unset
} SmokePlan;

// The helper's command line, and its environment, which is `others` with the plan's variables.
List smoke_plan_arguments(Arena *arena, const SmokePlan *plan, const char *command);
List smoke_plan_environment(Arena *arena, const SmokePlan *plan, Environment others);
bool smoke_plan_from_arguments(Arena *arena, char **arguments, SmokePlan *plan);

// How long to wait for the helper.
int smoke_plan_seconds(const SmokePlan *plan);

// Why the test would not be of the job's own files; NULL if it would.
const char *smoke_plan_objection(Arena *arena, const SmokePlan *plan);

// The result of a test that was not made.
Smoke smoke_plan_inconclusive(Arena *arena, const SmokePlan *plan, const char *reason);

// Its place in a spool, which is the same for all plans for one cuDNN and GPU.
#define SMOKE_WANTED "smoke"
#define SMOKE_DONE "tested"
SpoolPath smoke_plan_place(Arena *arena, const SmokePlan *plan, const char *spool,
                           const char *kind);

Text smoke_plan_text(Arena *arena, const SmokePlan *plan);
bool smoke_plan_read(Arena *arena, const Json *json, SmokePlan *plan);
