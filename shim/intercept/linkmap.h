// The watcher's own copy of ld.so's list of loaded objects. For use under the lock, unless noted.
#pragma once

#include "diagnose/cuda/families.h"
#include "loader/search.h"
#include "shim/intercept/image.h"

typedef struct Mapped {
    const struct link_map *map; // may be followed only while ld.so's lock is held
    Range range;
    const Object *object; // lives as long as the process
    const Family *family; // NULL unless it is one of CUDA's libraries
    bool at_start;        // and so never unloaded
    bool deep;            // loaded with RTLD_DEEPBIND
    bool in_crowd;        // one of very many small users of CUDA, which share their thunks
    bool has_slots;
    bool unready; // was not fully relocated when it was last looked at
} Mapped;

// The dlopen that may have brought new objects in.
typedef struct Opening {
    const char *name; // NULL if it was too long to keep
    uintptr_t caller;
    int flags;
} Opening;

typedef struct Arrival {
    const Object *object;
    const char *name;        // that it was asked for by
    const Object *requester; // NULL if unknown
    FoundBy found_by;        // known only of a preload
} Arrival;

// What came and went. The lists live in the scratch arena.
typedef struct LinkMapChanges {
    List departed; // of Object
    List arrived;  // of Arrival, one for each entry from `first_new` on
    size_t first_new;
    const Object *opener; // the caller of the Opening, if its object is among the new ones
} LinkMapChanges;

// Counts the objects that the process starts with, and copies nothing. `preload` is LD_PRELOAD.
void linkmap_start(const char *preload);

// Whether anything has been copied. Needs no lock.
bool linkmap_is_active(void);

// Catches up with ld.so, whose lock must be held. `opening` may be NULL.
LinkMapChanges linkmap_sync(const Opening *opening);

// Brackets a dlclose, after which another object may appear in the very same place. Needs no lock.
void linkmap_closing(int change);
bool linkmap_is_closing(void);

// NULL if no known object holds the address, and past the last. Valid until the next sync.
Mapped *linkmap_find(uintptr_t address);
Mapped *linkmap_at(size_t index);

// The object that ld.so takes for the caller: the program, if no other. NULL before the first sync.
const Object *linkmap_caller(uintptr_t address);

// After a fork that left the copy half made: at the next sync, everything arrives again.
void linkmap_forget(void);
