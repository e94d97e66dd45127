#include "shim/linkmap.h"

#include "base/path.h"
#include "base/strings.h"
#include "shim/arrivals.h"
#include "shim/program.h"
#include "shim/redirect.h"
#include "shim/thunks.h"
#include "shim/watcher.h"

#include <dlfcn.h>

static Mapped *entries;
static size_t count, capacity;
static size_t count_at_start;
static Map *departed; // by path, so that loading the same file again and again takes no memory
static bool any_unready, rebuilding;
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

void linkmap_forget(void)
{
    entries = NULL;
    departed = NULL;
    count = capacity = 0;
    rebuilding = true;
}

const Mapped *linkmap_at(size_t index)
{
    return index < count ? &entries[index] : NULL;
}

const Mapped *linkmap_find(uintptr_t address)
{
    for (size_t i = 0; i < count; i++)
        if (range_holds(entries[i].range, address))
            return &entries[i];
    return NULL;
}

const Object *linkmap_caller(uintptr_t address)
{
    const Mapped *mapped = linkmap_find(address);
    return mapped ? mapped->object : watcher.process.loader.program;
}

static bool is_same(const Mapped *entry, const struct link_map *map)
{
    return entry->map == map && entry->dynamic == map->l_ld &&
           (!closing || !map->l_prev || ends_with(entry->object->path, map->l_name));
}

// Drops the entries whose objects are gone, and returns the first link map that has none. ld.so
// only ever appends, so the two lists keep one order.
static const struct link_map *drop_departed(void)
{
    const struct link_map *map = _r_debug.r_map;
    size_t kept = 0;
    // Taking each address from the array, once the link before it has proved it alive, lets the
    // processor fetch many at a time.
    if (count && !closing) {
        while (kept + 1 < count && entries[kept].map->l_next == entries[kept + 1].map &&
               entries[kept + 1].map->l_ld == entries[kept + 1].dynamic)
            kept++;
        map = entries[kept++].map->l_next;
    }
    List *listed = &watcher.process.objects;
    for (size_t i = kept; i < count; i++) {
        if (map && is_same(&entries[i], map)) {
            listed->items[kept] = listed->items[i];
            entries[kept++] = entries[i];
            map = map->l_next;
        } else {
            thunks_release(entries[i].range);
            arrivals_depart(entries[i].object);
            map_put(watcher.process.keep, &departed, entries[i].object->path, entries[i].object);
        }
    }
    if (kept < count)
        listed->items[listed->count = count = kept] = NULL;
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
    Process *process = &watcher.process;
    const struct link_map *map = image->map;
    Object seen = {map->l_prev ? path_absolute(process->scratch, map->l_name)
                               : program_path(process->scratch),
                   image_dynamic(process->scratch, image), NULL};
    Object *object = map_get(departed, seen.path);
    bool known = object && same_links(&object->dynamic, &seen.dynamic);
    return known ? object : object_copy(process->keep, &seen);
}

static Object *append(const struct link_map *map)
{
    Process *process = &watcher.process;
    if (count == capacity) {
        capacity = capacity ? capacity * 2 : 64;
        Mapped *larger = arena_alloc(process->keep, capacity * sizeof *larger);
        entries = count ? memcpy(larger, entries, count * sizeof *larger) : larger;
    }
    Image image = image_of(map);
    Object *object = intern(&image);
    if (!count) {
        process->loader.program = object;
        process->launcher = program_launcher(process->keep);
    }
    list_add(process->keep, &process->objects, object);
    entries[count] = (Mapped){
        map, map->l_ld, image_range(&image), object, count < count_at_start, false, false, false};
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
    EACH (char, name, split(watcher.process.scratch, watcher.process.preload, ": "))
        if (ends_with(object->path, name) && same(path_name(name), path_name(object->path)))
            return true;
    return false;
}

static void redirect_again(bool all)
{
    any_unready = false;
    for (size_t i = 0; i < count; i++)
        if (entries[i].unready || (all && entries[i].has_slots && !entries[i].at_start)) {
            redirect_slots(&entries[i]);
            any_unready |= entries[i].unready;
        }
}

// Appends the objects from `map` on, and returns the caller that opened them, if `opening` did.
static const Object *take_new(const struct link_map *map, const Opening *opening)
{
    size_t first = count;
    size_t cursor = first;
    const Object *opener = NULL;
    for (; map; map = map->l_next) {
        Object *object = append(map);
        Mapped *entry = &entries[count - 1];
        Arrival arrival = {object, path_name(object->path), NULL, FOUND_BY_UNKNOWN};
        bool preload = entry->at_start && count > 1 && is_preload(object);
        if (opening && !opener && !entry->at_start &&
            (!opening->name || same(path_name(opening->name), arrival.name))) {
            object->parent = NULL;
            arrival.requester = opener = linkmap_caller(opening->caller);
            arrival.name = opening->name ? opening->name : object->path;
        } else {
            arrival.requester = object->parent =
                preload ? entries[0].object : find_parent(object, first, &cursor);
            arrival.found_by = preload ? FOUND_BY_PRELOAD : FOUND_BY_UNKNOWN;
        }
        entry->deep = opener && opening->flags & RTLD_DEEPBIND;
        arrivals_announce(arrival, rebuilding);
    }
    if (count > first)
        arrivals_finish();
    return opener;
}

bool linkmap_sync(const Opening *opening, bool late)
{
    active = true;
    const struct link_map *map = drop_departed();
    if (any_unready || (closing && opening))
        redirect_again(closing && opening);
    size_t first = count;
    bool had_cuda = watcher.process.loads.count;
    const Object *opener = take_new(map, opening);
    // An earlier object may import CUDA's names without being linked to it, and bind them now.
    for (size_t i = 0; i < first && !had_cuda && watcher.process.loads.count; i++)
        redirect_slots(&entries[i]);
    for (size_t i = first; i < count; i++) {
        arrivals_connect(&entries[i], opener, late && !rebuilding && !entries[i].at_start);
        any_unready |= entries[i].unready;
    }
    rebuilding = false;
    return opener;
}

bool linkmap_sync_if_plain(const Opening *opening, bool *opened)
{
    if (!count || any_unready || closing || (opening && opening->flags & RTLD_DEEPBIND))
        return false;
    const struct link_map *first = drop_departed();
    for (const struct link_map *map = first; map; map = map->l_next)
        if (map->l_name[0] != '/' || !arrivals_is_plain(map))
            return false;
    *opened = take_new(first, opening);
    return true;
}

void linkmap_start(void)
{
    bool cuda = false;
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
        count_at_start++;
        cuda |= arrivals_may_matter(map);
    }
    if (cuda)
        linkmap_sync(NULL, false);
}
