// A map from strings to pointers: uthash in an arena. NULL is the empty map.
#pragma once

#include "base/arena.h"

typedef struct Map Map;

void *map_get(const Map *map, const char *key);

// Adds or replaces. The key is not copied, and must live as long as the map.
void map_put(Arena *arena, Map **map, const char *key, const void *value);
