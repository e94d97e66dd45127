// The result of a smoke test.
#pragma once

#include "diagnose/record/gpu.h"

typedef enum { SMOKE_INCONCLUSIVE, SMOKE_FAILED_TEST, SMOKE_PASSED } SmokeResult;

typedef struct Smoke {
    SmokeResult result;
    const char *stage;
    const char *library;  // the cuDNN that was tested, or NULL
    const char *version;  // as that cuDNN gave it, or NULL
    const char *reason;   // unless it passed
    const char *function; // that failed, or NULL
    int status;           // which it returned
    Gpu gpu;
    long long free_bytes; // -1 if not measured
} Smoke;

// Under this much free memory the test does not run.
enum { SMOKE_NEEDS_BYTES = 1 << 30 };

void smoke_write(Text *text, const Smoke *smoke);

// False if there is no result or stage.
bool smoke_read(Arena *arena, const Json *json, Smoke *smoke);
const char *smoke_line(Arena *arena, const Smoke *smoke);
