// Hands out memory from mapped chunks, and gives it back a chunk at a time.
#include "base/arena.h"

#include "base/system.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_EXACT)
// One malloc per allocation lets AddressSanitizer see an overrun.
enum { CHUNK_SIZE = 0, ALIGNMENT = 1 };
#define take(size) malloc(size)
#define give_back(chunk) free(chunk)
#else
#ifndef ARENA_CHUNK
#define ARENA_CHUNK (128 * 1024)
#endif
enum { CHUNK_SIZE = ARENA_CHUNK, ALIGNMENT = 8 };
#define take(size) system_map(size)
#define give_back(chunk) system_unmap(chunk, (chunk)->size)
#endif

typedef struct Chunk {
    struct Chunk *previous;
    size_t size;
} Chunk;

void (*arena_exhausted)(void) = abort;

static void add_chunk(Arena *arena, size_t size)
{
    size_t total = sizeof(Chunk) + size > CHUNK_SIZE ? sizeof(Chunk) + size : CHUNK_SIZE;
    Chunk *chunk = size < SIZE_MAX / 2 ? take(total) : NULL;
    if (!chunk) {
        arena_exhausted();
        __builtin_unreachable();
    }
    *chunk = (Chunk){arena->chunk, total};
    *arena = (Arena){chunk, sizeof(Chunk)};
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = size < SIZE_MAX / 2 ? (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1) : size;
    if (CHUNK_SIZE == 0 || !arena->chunk || size > arena->chunk->size - arena->used)
        add_chunk(arena, size);
    char *memory = (char *)arena->chunk + arena->used;
    arena->used += size;
    return memset(memory, 0, size);
}

void *arena_clone(Arena *arena, const void *data, size_t size)
{
    return memcpy(arena_alloc(arena, size), data, size);
}

void arena_rewind(Arena *arena, Arena mark)
{
    while (arena->chunk != mark.chunk) {
        Chunk *chunk = arena->chunk;
        arena->chunk = chunk->previous;
        give_back(chunk);
    }
    arena->used = mark.used;
}

void arena_release(Arena *arena)
{
    arena_rewind(arena, (Arena){0});
}

void arena_reset(Arena *arena)
{
    Chunk *first = arena->chunk;
    while (first && first->previous)
        first = first->previous;
    arena_rewind(arena, (Arena){first, sizeof(Chunk)});
}
