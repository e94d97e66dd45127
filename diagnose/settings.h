// The CUDNNWATCH_ variables, and the rank that a launcher gave this process.
#pragma once

#include "base/list.h"
#include "diagnose/encodings.h"

typedef enum { LEVEL_OFF, LEVEL_QUIET, LEVEL_PROBLEMS, LEVEL_INFO, LEVEL_DEBUG } Level;
typedef enum { SMOKE_ON, SMOKE_ON_FAILURE, SMOKE_OFF } SmokePolicy;

typedef struct Settings {
    Level level;
    SmokePolicy smoke;
    const char *folder; // absolute, or NULL
    const char *run;    // set by `cudnnwatch run`: the start of its logs' names
    List ignored;       // codes
    Version built_with;
    int rank, world_size;             // -1 if unset
    const char *rank_source;          // the variable that gave the rank, or NULL
    int first_local_rank, local_size; // the ranks on this host, where they are known; else -1
    bool colour;                      // allowed, if stderr is a terminal
    List complaints;                  // one line for each bad value
} Settings;

// Launchers nest, as torchrun does inside srun. The smaller this is, the further inside; an unknown
// source counts as the innermost.
size_t rank_source_depth(const char *source);

// Reads the environment. The result lives in `arena`.
Settings settings_read(Arena *arena);
