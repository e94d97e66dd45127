// dlsym and dlvsym of a watched name.
#pragma once

#include "diagnose/functions.h"

#include <stdint.h>

typedef struct Lookup {
    void *handle;
    const Function *function;
    const char *version; // NULL for dlsym
    uintptr_t caller;
} Lookup;

// Whether a lookup of one of the loader's own functions would pass the hook by, and get the very
// function that the hook calls. Python reaches dladdr that way, and other preloads dlsym.
bool lookups_hook(void *handle, const char *name, const char *version, uintptr_t caller);

// Returns what the program is to get, or NULL if its own call must go ahead untouched.
void *lookups_answer(Lookup lookup);
