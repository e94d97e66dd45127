// Follows ld.so's link map, and works out who brought each new object in.
#include "shim/intercept/linkmap.h"

#include "base/map.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "shim/intercept/lock.h"
#include "shim/intercept/next.h"
#include "shim/intercept/program.h"
#include "shim/intercept/thunks.h"

#include <dlfcn.h>

// What tells an entry from a later object in the same place. Every load reads all of these, so
// they are kept together, apart from the entries.
typedef struct Identity {
    const struct link_map *map;
    const void *dynamic;
} Identity;

static Mapped *entries;
static Identity *identities;
static size_t count, capacity;
static size_t count_at_start;
static Map *departed; // by path, so that loading the same file again and again takes no memory
static const Object *program;
static const char *preload;
static atomic_bool active;
static atomic_int closing;

bool linkmap_is_active(void)
{
    return active;
}

void linkmap_closing(int change)
{
    closing += change;
}

bool linkmap_is_closing(void)
{
    return closing;
}

void linkmap_forget(void)
{
    entries = NULL;
    identities = NULL;
    departed = NULL;
    count = capacity = 0;
}

Mapped *linkmap_at(size_t index)
{
    return index < count ? &entries[index] : NULL;
}

Mapped *linkmap_find(uintptr_t address)
{
    for (size_t i = 0; i < count; i++)
        if (range_holds(entries[i].range, address))
            return &entries[i];
    return NULL;
}

const Object *linkmap_caller(uintptr_t address)
{
    const Mapped *mapped = linkmap_find(address);
    return mapped ? mapped->object : program;
}

static bool is_same(size_t index, const struct link_map *map)
{
    return identities[index].map == map && identities[index].dynamic == map->l_ld &&
           (!closing || !map->l_prev || ends_with(entries[index].object->path, map->l_name));
}

// Drops the entries whose objects are gone, and returns the first link map that has none. ld.so
// only ever appends, so the two lists keep one order.
static const struct link_map *drop_departed(List *gone)
{
    const struct link_map *map = _r_debug.r_map;
    size_t kept = 0;
    // Taking each address from the array, once the link before it has proved it alive, lets the
    // processor fetch many at a time.
    if (count && !closing) {
        while (kept + 1 < count && identities[kept].map->l_next == identities[kept + 1].map &&
               identities[kept + 1].map->l_ld == identities[kept + 1].dynamic)
            kept++;
        map = entries[kept++].map->l_next;
    }
    for (size_t i = kept; i < count; i++) {
        if (map && is_same(i, map)) {
            identities[kept] = identities[i];
            entries[kept++] = entries[i];
            map = map->l_next;
        } else {
            thunks_release(entries[i].range);
            list_add(&scratch_arena, gone, entries[i].object);
            map_put(&keep_arena, &departed, entries[i].object->path, entries[i].object);
        }
    }
    count = kept;
    return map;
}

static bool same_links(const Dynamic *a, const Dynamic *b)
{
    bool equal = same(a->soname, b->soname) && same(a->rpath, b->rpath) &&
                 same(a->runpath, b->runpath) && a->needed.count == b->needed.count;
    for (size_t i = 0; equal && i < a->needed.count; i++)
        equal = same(a->needed.items[i], b->needed.items[i]);
    return equal;
}

static Object *intern(const Image *image)
{
    const struct link_map *map = image->map;
    Object seen = {map->l_prev ? path_absolute(&scratch_arena, map->l_name)
                               : program_path(&scratch_arena),
                   image_dynamic(&scratch_arena, image), NULL};
    Object *object = map_get(departed, seen.path);
    bool known = object && same_links(&object->dynamic, &seen.dynamic);
    return known ? object : object_copy(&keep_arena, &seen);
}

static Object *append(const struct link_map *map)
{
    if (count == capacity) {
        capacity = capacity ? capacity * 2 : 64;
        Mapped *larger = arena_alloc(&keep_arena, capacity * sizeof *larger);
        entries = count ? memcpy(larger, entries, count * sizeof *larger) : larger;
        Identity *more = arena_alloc(&keep_arena, capacity * sizeof *more);
        identities = count ? memcpy(more, identities, count * sizeof *more) : more;
    }
    Image image = image_of(map);
    Object *object = intern(&image);
    program = count ? program : object;
    identities[count] = (Identity){map, map->l_ld};
    entries[count] =
        (Mapped){map, image_range(&image), object, object_family(object), count < count_at_start};
    count++;
    return object;
}

// The object from `first` on that brought `object` in. ld.so loads breadth first, so the search
// can go on from the previous answer.
static const Object *find_parent(const Object *object, size_t first, size_t *cursor)
{
    for (size_t step = 0, span = count - 1 - first; step < span; step++) {
        size_t index = first + (*cursor - first + step) % span;
        EACH (char, name, entries[index].object->dynamic.needed)
            if (same(path_name(name), path_name(object->path))) {
                *cursor = index;
                return entries[index].object;
            }
    }
    return NULL;
}

// ld.so puts preloads straight after the program, ahead of what the program needs.
static bool is_preload(const Object *object)
{
    EACH (char, name, split(&scratch_arena, preload, ": "))
        if (ends_with(object->path, name) && same(path_name(name), path_name(object->path)))
            return true;
    return false;
}

static void take_new(LinkMapChanges *changes, const struct link_map *map, const Opening *opening)
{
    size_t cursor = changes->first_new;
    for (; map; map = map->l_next) {
        Object *object = append(map);
        Mapped *entry = &entries[count - 1];
        Arrival arrival = {object, path_name(object->path), NULL, FOUND_BY_UNKNOWN};
        bool opened = opening && !changes->opener && !entry->at_start &&
                      (!opening->name || same(path_name(opening->name), arrival.name));
        if (opened) {
            object->parent = NULL;
            arrival.requester = changes->opener = linkmap_caller(opening->caller);
            arrival.name = opening->name ? opening->name : object->path;
        } else if (entry->at_start && count > 1 && is_preload(object)) {
            arrival.requester = object->parent = program;
            arrival.found_by = FOUND_BY_PRELOAD;
        } else {
            arrival.requester = object->parent = find_parent(object, changes->first_new, &cursor);
        }
        entry->deep = opening && changes->opener && opening->flags & RTLD_DEEPBIND;
        list_add(&scratch_arena, &changes->arrived, CLONE(&scratch_arena, arrival));
    }
}

LinkMapChanges linkmap_sync(const Opening *opening)
{
    LinkMapChanges changes = {0};
    // Each load reads the clock, which libc does without a system call.
    if (!active)
        system_use_clock(libc_function("clock_gettime"));
    active = true;
    const struct link_map *first_new = drop_departed(&changes.departed);
    changes.first_new = count;
    take_new(&changes, first_new, opening);
    return changes;
}

void linkmap_start(const char *preload_at_start)
{
    preload = preload_at_start;
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
        count_at_start++;
}
