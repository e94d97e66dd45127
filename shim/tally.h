// Counts of successful GPU work. Each thread has its own, since a shared counter would cost more
// than the rest of the wrapper several times over. Nothing here takes a lock.
#pragma once

#include "shim/section.h"

#include <stdatomic.h>
#include <stdint.h>

typedef enum { COUNTER_CUDNN, COUNTER_CUDART, COUNTER_DRIVER, COUNTER_NONE, COUNTER_COUNT } Counter;

typedef struct Tally {
    _Alignas(128) _Atomic uint64_t counts[COUNTER_COUNT];
} Tally;

// NULL until the thread's first count, and for threads past the end of the pool.
extern THREAD_LOCAL Tally *own_tally;

void tally_count(Counter counter);
uint64_t tally_total(Counter counter);

// A launch through cudart passes through the driver too, so this is the larger count, not the sum.
uint64_t tally_launches(void);

// For the child of a fork.
void tally_reset(void);
