// The definitions that the hooks stand in front of: the next preload's, or else libc's. They are
// found without calling ld.so, so all of this works from the first instruction.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
#define HOOK(name, kind, home) NEXT_##name,
#include "shim/intercept/hooked.inc"
#undef HOOK
    NEXT_COUNT,
} Next;

extern void *_Atomic next_functions[NEXT_COUNT];
void *next_look_up(Next which);

// NULL if there is none.
static inline void *next(Next which)
{
    void *function = atomic_load_explicit(&next_functions[which], memory_order_relaxed);
    return function ? function : next_look_up(which);
}

// The same with the function's own type.
#define NEXT(name) ((__typeof__(name) *)next(NEXT_##name))

// libc's own definition, past every other preload; NULL if there is none. Calls that the program
// did not make go there, so that no neighbour sees them, starts up over them or waits in them.
void *libc_own(Next which);
#define LIBC(name) ((__typeof__(name) *)libc_own(NEXT_##name))

// The hook of that name, or NEXT_COUNT.
Next next_named(const char *name);

// The watcher's own definition.
void *hook_address(Next which);

// Whether nothing stands between the hook and libc.
bool next_is_libc(Next which);

// A function that is no hook, and that an older libc may lack; then NULL.
void *libc_function(const char *name);

const struct link_map *own_link_map(void);
