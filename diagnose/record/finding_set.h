// The findings of one process, one for each key. A zeroed set is empty.
#pragma once

#include "base/map.h"
#include "diagnose/record/finding.h"

typedef struct FindingSet {
    List all; // in the order in which they first came
    Map *by_key;
} FindingSet;

// The one that `finding` would replace, or NULL.
Finding *finding_set_get(const FindingSet *set, Arena *scratch, const Finding *finding);

// Keeps a copy in `arena`, and returns it. One that it replaces has the same address.
Finding *finding_set_put(FindingSet *set, Arena *arena, const Finding *finding);

// For the child of a fork: what stood is inherited, and what was still open is dropped.
void finding_set_inherit(FindingSet *set);
