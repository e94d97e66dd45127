// Other copies of CUDA libraries, and the frameworks installed beside the job. Nothing here runs
// unless something is wrong. Results live in the process's scratch arena.
#pragma once

#include "diagnose/process.h"

// A file that could be loaded in place of another.
typedef struct Copy {
    const char *path; // as found, with links unresolved
    const Library *library;
} Copy;

// The copies, usable or not, that share `name`'s stem, nearest to the job first; for NULL, those of
// every CUDA library. Sets the process's `search_cut_short` on reaching `deadline`.
List inventory_copies(Process *process, const char *name, double deadline);

// The site-packages folders that the process can see.
List inventory_sites(Process *process, double deadline);

// A Client for each package there that is a framework or needs cuDNN.
List inventory_clients(Process *process, double deadline);
