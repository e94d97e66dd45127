// The watcher's own copy of ld.so's list of loaded objects. For use inside a section.
#pragma once

#include "loader/search.h"
#include "shim/image.h"

typedef struct Mapped {
    const struct link_map *map; // may be followed only while ld.so's lock is held
    const void *dynamic;        // tells it from a later object in the same place
    Range range;
    const Object *object;
    bool at_start; // and so never unloaded
    bool deep;     // loaded with RTLD_DEEPBIND
    bool has_slots;
    bool unready; // was not fully relocated when it was last looked at
} Mapped;

// The dlopen that may have brought new objects in.
typedef struct Opening {
    const char *name; // NULL if it was too long to keep
    uintptr_t caller;
    int flags;
} Opening;

// At the start of the process. Nothing is copied unless CUDA is linked in, or until a dlopen.
void linkmap_start(void);

// Whether anything has been copied. May be called outside a section.
bool linkmap_is_active(void);

// Catches up with ld.so, whose lock must be held. `opening` may be NULL; returns whether its object
// was among the new ones. `late` says that the new objects' code may have run already.
bool linkmap_sync(const Opening *opening, bool late);

// The same for a brief section, setting `opened`. Returns false, leaving them for linkmap_sync,
// unless the new objects have nothing to do with CUDA.
bool linkmap_sync_if_plain(const Opening *opening, bool *opened);

// Brackets a dlclose, after which another object may appear in the very same place. May be called
// outside a section.
void linkmap_closing(int change);

// NULL if no known object holds the address. Valid until the next sync.
const Mapped *linkmap_find(uintptr_t address);
const Mapped *linkmap_at(size_t index);

// The object that ld.so takes for the caller: the program, if no other.
const Object *linkmap_caller(uintptr_t address);

// After a fork that left the copy half made.
void linkmap_forget(void);
