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

// Returns what the program is to get, or NULL if its own call must go ahead untouched.
void *lookups_answer(Lookup lookup);
