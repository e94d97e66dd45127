// ld.so.cache.
#include "loader/cache.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    EACH (CacheEntry, entry, cache_read(&arena, save(&arena, "ld.so.cache", data, size), ""))
        if (strlen(entry->name) > size || strlen(entry->path) > size)
            abort();
    arena_release(&arena);
    return 0;
}
