// A loaded object's tables, read in memory. The caller must keep the object from being unloaded.
#pragma once

#include "loader/elf.h"

#include <link.h>

typedef struct Relocations {
    const Elf64_Rela *items;
    size_t count;
} Relocations;

typedef struct Image {
    const struct link_map *map;
    const char *strings;
    const Elf64_Sym *symbols;
    const Elf64_Versym *versions;
    const uint32_t *hash, *gnu_hash;
    Relocations data, calls; // `data` leaves out the relative ones, which name no symbol
} Image;

typedef struct Range {
    uintptr_t start, size;
} Range;

static inline bool range_holds(Range range, uintptr_t address)
{
    return address - range.start < range.size;
}

Image image_of(const struct link_map *map);

// Its strings stay in the object's memory.
Dynamic image_dynamic(Arena *arena, const Image *image);

// Addresses that are its alone, and include its code; empty if its headers are not mapped.
Range image_range(const Image *image);

// The address of a function that it defines, in the default version; or NULL.
void *image_function(const Image *image, const char *name);

// No symbol from this index on is one that it imports.
size_t image_imports_end(const Image *image);

// Whether it imports a name that `wanted` accepts. Quick, but may miss one in a program.
bool image_imports(const Image *image, bool (*wanted)(const char *name));

// A run of stores into relocated slots, which keeps the last page open. It starts zeroed.
typedef struct Patch {
    Range page;
    bool was_read_only;
} Patch;

bool patch_store(Patch *patch, uintptr_t *slot, uintptr_t value);
// Leaves the page's protection as it was.
void patch_end(Patch *patch);
