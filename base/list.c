// Grows, searches and sorts arrays of pointers.
#include "base/list.h"

#include <string.h>

void list_add(Arena *arena, List *list, const void *item)
{
    if (list->count + 1 >= list->capacity) {
        size_t capacity = list->capacity ? list->capacity * 2 : 4;
        void **items = arena_alloc(arena, capacity * sizeof *items);
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = (void *)item;
    list->items[list->count] = NULL;
}

List list_of(Arena *arena, const void *item)
{
    List list = {0};
    list_add(arena, &list, item);
    return list;
}

void list_remove(List *list, const void *item)
{
    size_t at = list->count;
    while (at > 0 && list->items[at - 1] != item)
        at--;
    if (at == 0)
        return;
    for (; at <= list->count; at++)
        list->items[at - 1] = list->items[at];
    list->count--;
}

bool list_has(List list, const void *item)
{
    EACH (void, other, list)
        if (other == item)
            return true;
    return false;
}

void *list_first(List list)
{
    return list.count ? list.items[0] : NULL;
}

void list_sort(Arena *arena, List list, int (*compare)(const void *, const void *))
{
    void **merged = arena_alloc(arena, list.count * sizeof *merged);
    for (size_t width = 1; width < list.count; width *= 2) {
        for (size_t start = 0; start + width < list.count; start += 2 * width) {
            size_t middle = start + width;
            size_t end = middle + width < list.count ? middle + width : list.count;
            for (size_t left = start, right = middle, to = start; to < end; to++) {
                bool from_left = right == end || (left < middle && compare(list.items[left],
                                                                           list.items[right]) <= 0);
                merged[to] = list.items[from_left ? left++ : right++];
            }
            memcpy(list.items + start, merged + start, (end - start) * sizeof *merged);
        }
    }
}
