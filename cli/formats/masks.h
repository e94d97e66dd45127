// Hides people and hosts in a report that is to be posted.
#pragma once

#include "cli/report/job.h"

typedef struct Masks {
    Arena *arena;
    Map *names;       // to the Mask that stands for each
    const char *home; // this user's, or NULL
} Masks;

// The users and hosts of the job, and of whoever asks for the report.
Masks masks_of(Arena *arena, const Job *job);

// Names are masked where they stand in paths, and never in the name of a package or a system
// folder.
const char *mask_text(const Masks *masks, const char *text);

// The same for a line for bash, with variables in their place, so that it still works.
const char *mask_command(const Masks *masks, const char *command);
