// The environment that a job was started with, before any of its own scripts had a say.
#pragma once

#include "base/arena.h"
#include "base/environment.h"

// It is handed in as a function, since only a fix needs it. NULL if it is unknown.
typedef Environment EnvironmentSource(Arena *scratch);

// That of the `cudnnwatch run` around this process, or else of its oldest watched ancestor.
Environment environment_of_job(Arena *scratch);
