#include "shim/next.h"

#include "base/path.h"
#include "base/strings.h"
#include "shim/image.h"

static const char names[NEXT_COUNT][28] = {"dlopen",
                                           "dlmopen",
                                           "dlsym",
                                           "dlvsym",
                                           "dlerror",
                                           "dlclose",
                                           "dladdr",
                                           "dladdr1",
                                           "abort",
                                           "__gmon_start__",
                                           "__cxa_thread_atexit_impl"};

void *_Atomic next_functions[NEXT_COUNT];
static atomic_bool in_libc[NEXT_COUNT];
static atomic_bool no_next_gmon_start;

const struct link_map *own_link_map(void)
{
    const struct link_map *map = _r_debug.r_map;
    while (map && map->l_ld != _DYNAMIC)
        map = map->l_next;
    return map;
}

// The walk ends at libc or libdl. Objects before them were loaded at start and never go away,
// so it needs no lock.
void *next_look_up(Next which)
{
    if (which == NEXT_GMON_START && atomic_exchange(&no_next_gmon_start, true))
        return NULL;
    const struct link_map *map = own_link_map();
    while (map && (map = map->l_next)) {
        Image image = image_of(map);
        void *function = image_function(&image, names[which]);
        bool libc = is_one_of(path_name(map->l_name), "libc.so.6 libdl.so.2");
        if (function) {
            in_libc[which] = libc;
            next_functions[which] = function;
            return function;
        }
        if (which >= NEXT_GMON_START && same(path_name(map->l_name), "libc.so.6"))
            break;
    }
    return NULL;
}

Next next_named(const char *name)
{
    Next which = 0;
    while (which < NEXT_COUNT && (name[0] != names[which][0] || !same(name, names[which])))
        which++;
    return which;
}

void *hook_address(Next which)
{
    Image image = image_of(own_link_map());
    return image_function(&image, names[which]);
}

bool next_is_libc(Next which)
{
    return next(which) && in_libc[which];
}
