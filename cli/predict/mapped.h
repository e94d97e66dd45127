// What /proc shows of a running process, without stopping it.
#pragma once

#include "base/environment.h"
#include "base/list.h"

// A file that it has mapped as code. Paths are as the process itself sees them.
typedef struct MappedFile {
    const char *path;
    bool is_gone;        // deleted or replaced since
    const char *content; // where /proc keeps it, which only root may read
} MappedFile;

typedef struct Running {
    int pid;
    const char *name;
    MappedFile program;
    const char *launcher;    // the program's path as given; may be NULL
    Environment environment; // at its start; NULL if it has overwritten that
    List files;              // the other MappedFiles, about in the order of their loading
    const char *device;      // a GPU's file that it has open, or NULL
    bool has_other_root, has_other_user;
} Running;

// Exits with the reason if it can't be read. Afterwards this process sees files as that one does,
// until running_leave.
Running running_enter(Arena *arena, int pid);
void running_leave(void);
