// What the watcher knows of this process, and when it speaks. For use under the lock.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/finding_set.h"
#include "diagnose/record/settings.h"
#include "shim/intercept/lock.h"

typedef struct Watcher {
    Settings settings;
    FileCache files;
    Process process;
    FindingSet findings;
    const char *name; // for the summary: the script, or else the program
    bool awake;       // has asked for CUDA; until then nothing is written or printed
    bool told_blind_spot;
} Watcher;

extern Watcher watcher;

// Starts the log, with what the process holds already.
void watcher_wake(void);
// The same, with nothing printed until watcher_wake is called.
void watcher_start_log(void);

// Runs the rules if the facts have changed, and reports what they find, and any blind spot.
void watcher_publish(void);
