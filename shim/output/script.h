// The one argument that is ever reported.
#pragma once

#include "base/arena.h"

// This process's Python script or module, or NULL. Never another argument, which may be a secret.
const char *program_script(Arena *arena);
