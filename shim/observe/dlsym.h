// dlsym and dlvsym of a watched name.
#pragma once

#include "diagnose/cuda/functions.h"

#include <stdint.h>

typedef struct Lookup {
    void *handle;
    const Function *function;
    const char *version; // NULL for dlsym
    uintptr_t caller;
} Lookup;

// The hook, where a lookup of one of the loader's own functions would pass it by and get the very
// function that it calls; else NULL. Python reaches dladdr that way, and other preloads dlsym.
void *dlsym_own_hook(void *handle, const char *name, const char *version, uintptr_t caller);

// Returns what the program is to get, or NULL if its own call must go ahead untouched.
void *dlsym_answer(Lookup lookup);
