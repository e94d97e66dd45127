// What /proc says of a process.
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef struct Living {
    const char *folder, *name;
    int pid, parent;
    long long started; // in ticks since boot
    bool in_exec;      // it has memory, and no environment in it yet
} Living;

// `folder` is the process's in /proc. False if it has ended.
bool living_read(Arena *arena, const char *folder, Living *living);

// Every Living that /proc shows.
List all_living(Arena *arena);

// When it started, in microseconds since the epoch.
long long living_since(const Living *living);
