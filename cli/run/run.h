// One `cudnnwatch run`: where its evidence goes, and its own log.
#pragma once

#include "diagnose/record/event.h"
#include "diagnose/record/settings.h"

typedef struct Run {
    Arena *arena;
    const Settings *settings;
    const char *name;      // which all its logs' names start with
    const char *temporary; // holds the spool, and is removed afterwards
    const char *spool;
    const char *folder; // CUDNNWATCH_DIR for the command
    bool keeps_folder;
    int losses;       // the socket of spool.h, or -1
    const char *stem; // of its own log, which says how the command was watched and how it ended
    Text log;
} Run;

// Makes the folders. `kept` is where the user wants the logs, or NULL. Exits if it can't.
Run run_begin(Arena *arena, const Settings *settings, const char *kept);

// Tells the command that a report follows its end, so that it need not print the same just before.
void run_promise_report(const Run *run);

// These add to its own log, which is kept in memory so that nothing in the job can lose it.
void run_log(Run *run, Text line);
void run_gap(Run *run, const char *reason, ...) __attribute__((format(printf, 2, 3)));
void run_remark(Run *run, Remark remark);

// Writes that log to the folder and the spools. Returns false if the folder did not take it.
bool run_save_log(const Run *run);

// Copies to a folder that is kept whatever has only reached the spool, and removes the rest.
void run_end(Run *run);
