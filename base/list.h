// A growing array of pointers in an arena. A zeroed List is empty; items are never NULL.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct List {
    void **items; // ends in NULL
    size_t count;
    size_t capacity;
} List;

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Items added during the loop may be missed; use an index to see them.
#define EACH(type, item, list)                                                                     \
    for (type * item, **item##_at = (type **)(list).items; item##_at && (item = *item##_at);       \
         item##_at++)

void list_add(Arena *arena, List *list, const void *item);
List list_of(Arena *arena, const void *item);

// Removes the last occurrence, if any, and keeps the order of the rest.
void list_remove(List *list, const void *item);
bool list_has(List list, const void *item);
void *list_first(List list);

// A stable sort that, unlike qsort, never calls malloc.
void list_sort(Arena *arena, List list, int (*compare)(const void *, const void *));
