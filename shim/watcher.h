// The watcher's state in this process, and its life: start, waking, fork. Except where noted,
// everything here is for use inside a section.
#pragma once

#include "diagnose/process.h"

#include <stdatomic.h>

typedef struct Watcher {
    Settings settings;
    Process process;
    int pid;
    const char *name;         // for the summary: the script, or else the program
    const char *blind_spot;   // the first reason why work may have been missed, or NULL
    const char *device_order; // CUDA_DEVICE_ORDER when CUDA started
    bool started_cuda;
    bool awake; // has asked for CUDA; until then nothing is written or printed
} Watcher;

extern Watcher watcher;

// Outside a section: starts the watcher if need be, and says whether it is watching.
bool watcher_is_on(void);

void watcher_wake(void);

// Records that the watcher can't see something. `reason` completes "the watcher is blind to".
void watcher_blind(const char *reason);

// Runs the rules if the facts have changed, and publishes what they find.
void watcher_review(void);

// Called by section.c around each task, and when memory has run out.
void watcher_begin_section(void);
void watcher_end_section(void);
void watcher_stop(void);
