// The definitions that the hooks stand in front of: the next preload's, or else libc's.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
    NEXT_DLOPEN,
    NEXT_DLMOPEN,
    NEXT_DLSYM,
    NEXT_DLVSYM,
    NEXT_DLERROR,
    NEXT_DLCLOSE,
    NEXT_DLADDR,
    NEXT_DLADDR1,
    NEXT_ABORT,
    NEXT_GMON_START,
    NEXT_AT_THREAD_EXIT, // no hook, but absent from glibc 2.17
    NEXT_COUNT,
} Next;

extern void *_Atomic next_functions[NEXT_COUNT];
void *next_look_up(Next which);

// NULL if there is none. Found without calling ld.so, so it works from the first instruction.
static inline void *next(Next which)
{
    void *function = atomic_load_explicit(&next_functions[which], memory_order_relaxed);
    return function ? function : next_look_up(which);
}

// The hook of that name, or NEXT_COUNT.
Next next_named(const char *name);

// The watcher's own definition.
void *hook_address(Next which);

// Whether nothing stands between the hook and libc.
bool next_is_libc(Next which);
const struct link_map *own_link_map(void);
