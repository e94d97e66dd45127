// Counts of successful GPU work. Each thread has its own, since a shared counter would cost more
// than the rest of the wrapper several times over. Nothing here takes a lock.
#pragma once

#include "shim/intercept/lock.h"

#include <stdatomic.h>
#include <stdint.h>

typedef enum {
    COUNTER_CUDNN,
    COUNTER_CUDART,
    COUNTER_DRIVER,
    COUNTER_NONE,
    COUNTER_INTERPOSED, // added to one of those, for a call that goes to another preload first
    COUNTER_COUNT = 2 * COUNTER_INTERPOSED
} Counter;

typedef struct Counters {
    _Alignas(128) _Atomic uint64_t counts[COUNTER_COUNT];
    _Atomic uint64_t work_before; // the thread came to its present GPU
    atomic_int device_plus_one;   // 0 if that is unknown
} Counters;

// NULL until the thread's first count, and for threads past the end of the pool.
extern THREAD_LOCAL Counters *own_counters;

void counter_add(Counter counter);

// An interposer may pass its calls on through a thunk too, so this is the larger of the two counts.
uint64_t counter_total(Counter counter);

// A launch through cudart passes through the driver too, so this is the larger count, not the sum.
uint64_t launches_counted(void);

// This thread's work goes to that GPU from now on; -1 if it is unknown.
void counters_set_device(int device);
// One bit for each GPU that work is known to have gone to.
uint64_t counters_devices(void);

// For the child of a fork.
void counters_reset(void);
