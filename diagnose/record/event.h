// The lines of a log. In this folder each writer adds members to an object that the caller has
// opened, and each reader copies what it returns into the given arena.
#pragma once

#include "base/json_read.h"
#include "base/text.h"

enum { SCHEMA = 1 };

// A log under a name with this ending lacks events, because writing it failed.
#define INCOMPLETE_LOG ".incomplete.jsonl"

// Opens a log line, with the members that every event has; event_end finishes it.
Text event_begin(Arena *arena, const char *event, int pid);
void event_end(Text *line);

// In microseconds since the epoch; 0 if it has none.
long long event_time(Arena *arena, const Json *event);

// Why GPU work may be missed from here on. The reason that is read stays in `event`.
Text blind_event(Arena *arena, int pid, const char *reason);
const char *blind_read(const Json *event);

// Something that the reader of a report should know, and that is no fault.
typedef struct Remark {
    const char *text; // stays in the event that it is read from
    bool hides_work;  // it can't be said that the job did none
} Remark;

Text remark_event(Arena *arena, int pid, Remark remark);
Remark remark_read(const Json *event);

// A name for this process's log that is unique across hosts, containers and restarts.
const char *log_name(Arena *arena, const char *run, int pid);

// Takes such a name apart, with or without its ending. Any other name has no `host`.
typedef struct LogName {
    const char *run; // or NULL
    const char *host, *stem;
} LogName;

LogName log_name_parse(Arena *arena, const char *name);

// Starts the name of a run, which holds those of the runs around it.
const char *run_name(Arena *arena, const char *outer);
const char *host_name(Arena *arena);
