// The condition that may follow a Python requirement: `; sys_platform == "linux" and extra == "a"`.
#pragma once

#include "base/list.h"
#include "base/version.h"

typedef struct MarkerFacts {
    Version python;    // may be unknown
    const char *extra; // that is asked for; "" for none
} MarkerFacts;

// `marker` is in lower case. What is unknown or can't be read counts as true.
bool marker_holds(Arena *arena, const char *marker, MarkerFacts facts);
// The extras that it names.
List marker_extras(Arena *arena, const char *marker);

// Whether a version meets constraints such as ">=9.3,<10" or "==12.*", to its third number.
bool constraints_allow(Arena *arena, const char *constraints, Version version);
