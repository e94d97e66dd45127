// ld.so.cache, the index that ldconfig writes.
#pragma once

#include "base/list.h"

#define CACHE_PATH "/etc/ld.so.cache"

typedef struct CacheEntry {
    const char *name;
    const char *path;
} CacheEntry;

// The entries for this CPU whose names start with `prefix`, in the order that ld.so prefers.
// A missing or damaged cache has none.
List cache_read(Arena *arena, const char *path, const char *prefix);
