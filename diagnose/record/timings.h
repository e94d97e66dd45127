// Where a process's start-up time went. Launches are asynchronous, so kernels' own time is unknown.
#pragma once

#include "base/json_read.h"
#include "base/text.h"

typedef enum {
    PHASE_LOADING, // CUDA's libraries, and the files that are linked to them
    PHASE_DRIVER,
    PHASE_CONTEXTS, // and handles
    PHASE_CODE,     // loading it onto the GPU, which includes compiling PTX
    PHASE_SEARCHING,
    PHASE_COUNT,
} Phase;

typedef struct Timings {
    bool known;
    long long first_work;         // microseconds from the process's start; -1 if it did none
    long long spent[PHASE_COUNT]; // microseconds, over its whole life and all its threads
    long long searches;
} Timings;

// "starting the driver"
const char *phase_words(Phase phase);

// As the member `timings`, in seconds; null if they are not known.
void timings_write(Text *text, const Timings *timings);
Timings timings_read(Arena *arena, const Json *json);
// "2.4 s loading, 0.9 s starting the driver"; NULL if nothing took long enough to tell.
const char *timings_parts(Arena *arena, const Timings *timings);
// "first GPU work after 6.1 s; in all 2.4 s loading, ..."; NULL if it did none.
const char *timings_line(Arena *arena, const Timings *timings);
// "6.1 s"
const char *seconds_phrase(Arena *arena, long long microseconds);
