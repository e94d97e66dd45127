// Fixes that change which file the loader finds. Each is run through the loader model first, and
// is offered only if the right files then win.
#pragma once

#include "diagnose/inventory.h"
#include "diagnose/review.h"

// `requester` is to get `copy` when it asks for `name`.
typedef struct Want {
    const Object *requester;
    const char *name;
    const Copy *copy;
    const char *loser; // the file that it gets now, or NULL
} Want;

// Sets the finding's fix and returns true if a change to LD_LIBRARY_PATH or LD_PRELOAD gives every
// Want. Putting folders first keeps more as it was; dropping the loser's is tried first only if
// `rather_drop`.
bool fix_environment(Review *review, Finding *finding, List wants, bool rather_drop);
bool fix_one_library(Review *review, Finding *finding, Want want, bool rather_drop);

// The same for a copy that is there under another name, with a link in a folder of the user's own.
bool fix_with_link(Review *review, Finding *finding, Want want);

// A shell line that puts `folders`, which are shell words, first on LD_LIBRARY_PATH.
const char *export_line(Arena *arena, const char *folders);

// Adds "unused FILE (owner), which fits, but ..." to the evidence.
void add_unused_evidence(Review *review, Finding *finding, Want want);
