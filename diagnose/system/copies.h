// The search for other copies of CUDA's libraries, in the places where people keep them.
#pragma once

#include "base/map.h"
#include "diagnose/system/sites.h"

// A zeroed one has found nothing yet.
typedef struct CopySearch {
    List paths; // as found, with links unresolved; the nearest to the job first
    Map *searched;
    bool cut_short;
} CopySearch;

// Lists the folders that it has not listed before, near the job and under the machine's `root`.
// What it finds lives in `keep`. A search that was cut short, as at `deadline`, is not taken up.
void copies_search(CopySearch *search, Arena *keep, Arena *scratch, const Whereabouts *job,
                   const char *root, double deadline);

// The sorted paths of those in one folder.
List cuda_libraries_in(Arena *arena, const char *folder, double deadline);
