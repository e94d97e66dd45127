// Tells of failed loads while the command runs, since a server never gets to its report.
#pragma once

#include "base/map.h"
#include "cli/run/run.h"

// Start with `Live live = {run}`.
typedef struct Live {
    const Run *run;
    Map *logs; // what has been read of each
    List told; // Findings that have been printed, and stand so far
} Live;

// Reads what is new in the spool, and prints what has stood for some seconds. `live` is a Live.
void live_look(void *live);
