// What the watcher tells of libraries, findings and the GPU on stderr, as it happens and at the
// end. For use under the lock.
#pragma once

#include "diagnose/diagnose.h"

// Only one that people ask for, or that is not from where the others are.
void screen_load(const Process *process, const Load *load);

// One that comes as the process exits is kept for the last words.
void screen_finding(const Process *process, const FindingChange *change);
void screen_first_work(const Gpu *gpu, long long microseconds);

typedef struct LastWords {
    const char *name; // of the process
    const Summary *summary;
    List gpus, findings;
    bool report_follows; // on the same screen, and at once
} LastWords;

// The rest of the libraries, the verdict, and last each fault with its fix.
void screen_last_words(const Process *process, LastWords words);

// For the child of a fork.
void screen_forget(void);
