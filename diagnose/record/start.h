// A note in a spool that a program is being started. The watcher takes it away when it starts in
// that program, so one that is left tells of a program that ld.so refused or that ran unwatched.
// All but the reading may be done between vfork and exec.
#pragma once

#include "base/environment.h"
#include "diagnose/record/spool.h"
#include "loader/executable.h"

typedef struct Start {
    const char *program; // as it is given to exec
    Obstacle obstacle;
    Environment environment; // only the variables that decide what is found are kept
    const char *folder;      // that it started in; set by the reader
} Start;

// Returns false if the note was there already, or can't be made.
bool start_post(const char *spool, const Start *start);
void start_clear(const char *spool, const Start *start);

// Whether the watcher has started in any process of the job.
void start_mark_seen(const char *spool);
bool start_was_seen(const char *spool);

// The Starts that are left, in `arena`.
List starts_read(Arena *arena, const char *spool);
