// The CUDNNWATCH_ variables, and the rank that a launcher gave this process.
#pragma once

#include "base/version.h"
#include "diagnose/record/rank.h"

typedef enum { LEVEL_OFF, LEVEL_QUIET, LEVEL_PROBLEMS, LEVEL_INFO, LEVEL_DEBUG } Level;
typedef enum { SMOKE_ON, SMOKE_ON_FAILURE, SMOKE_OFF } SmokePolicy;

typedef struct Settings {
    Level level;
    SmokePolicy smoke;
    const char *folder; // absolute, or NULL
    const char *run;    // set by `cudnnwatch run`: the start of its logs' names
    List spools;        // of the runs around this process, the innermost last
    List ignored;       // codes
    Version built_with;
    Rank rank;
    bool colour;     // allowed, if stderr is a terminal
    List complaints; // one line for each bad value
} Settings;

// The code of a finding that `word` spells, or NULL.
typedef const char *CodeSource(const char *word);

// The result lives in `arena`.
Settings settings_read(Arena *arena, Environment environment, CodeSource *code_named);
