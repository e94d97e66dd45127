// Who a process is, which is the first line of its log; and how a command ended.
#pragma once

#include "base/json_read.h"
#include "base/text.h"
#include "diagnose/record/rank.h"

typedef struct ProcessRecord {
    int pid, ppid;
    const char *host, *user, *executable;
    const char *script;       // Python's, or the command that `run` was given; or NULL
    const char *run;          // the name of the innermost run around it, or NULL
    const char *library_path; // this and the next two are set only by the reader
    const Json *variables;    // stays in the event; may be NULL
    long long started;        // in microseconds since the epoch
    Rank rank;
    bool runner; // `cudnnwatch run` itself, which stands for the command's silent processes
} ProcessRecord;

// This process, as far as its ids and `environment` tell.
ProcessRecord process_record_here(Arena *arena, Environment environment, Rank rank);

// Opens the line, with the schema.
Text process_event(Arena *arena, const ProcessRecord *process);

// Adds the loader's variables, as they were at the start, and CUDA's. The rest of the environment,
// like the command line, may hold secrets.
void variables_write(Text *line, const char *library_path, const char *preload,
                     Environment environment);
ProcessRecord process_record_read(Arena *arena, const Json *json);

// The other preloads, with colons; NULL if there are none.
const char *preload_without_watcher(Arena *arena, const char *preload);

typedef struct Exit {
    bool known;
    int status; // -1 after a signal
    int signal; // or 0
} Exit;

void exit_write(Text *text, Exit exit);
Exit exit_read(const Json *json);

typedef struct LoggedVariable {
    const char *name;
    const char *value; // NULL if it is unset
} LoggedVariable;

// Those that variables_write writes.
List variables_worth_logging(Arena *arena, const char *library_path, const char *preload,
                             Environment environment);
