// File names. Results live in the given arena.
#pragma once

#include "base/list.h"

// The last component, inside `path` itself.
const char *path_name(const char *path);
char *path_folder(Arena *arena, const char *path);
char *path_join(Arena *arena, const char *folder, const char *name);

// Counts a relative path from the current folder, without resolving links.
char *path_absolute(Arena *arena, const char *path);

// Resolves links; if that fails, as path_absolute.
char *path_real(Arena *arena, const char *path);
