// What objects that come and go mean for CUDA. For use inside a section, with ld.so's lock held.
#pragma once

#include "shim/linkmap.h"

typedef struct Arrival {
    const Object *object;
    const char *name;        // that it was asked for by
    const Object *requester; // NULL if unknown
    FoundBy found_by;               // FOUND_BY_UNKNOWN leaves it to the loader model
} Arrival;

// A quick test, for the start of every process.
bool arrivals_may_matter(const struct link_map *map);

// Whether the object is sure to need no connecting.
bool arrivals_is_plain(const struct link_map *map);

// One load brings several objects. Each is announced, the load is finished, and then each is
// connected to those that it uses. An inherited object is known without being reported.
void arrivals_announce(Arrival arrival, bool inherited);
void arrivals_connect(Mapped *mapped, const Object *opener, bool late);
void arrivals_finish(void);

void arrivals_depart(const Object *object);
