// A watched call that returned.
#pragma once

#include "base/json_read.h"
#include "base/text.h"
#include "diagnose/cuda/functions.h"

typedef struct Call {
    const Function *function;
    const char *caller;  // NULL if unknown
    const char *library; // NULL if unknown
    int result;
    int value;     // a version or a count that the call stored; otherwise -1
    bool by_smoke; // made by the smoke test, not the job
    int built_for; // with ROLE_DRIVER_VERSION: the CUDA of the caller's static cudart, or 0
} Call;

void call_write(Text *text, const Call *call);

// Its function is NULL if this release does not watch it.
Call call_read(Arena *arena, const Json *json);
// Whether it failed for want of code that this GPU can run.
bool call_lacks_code(const Call *call);
