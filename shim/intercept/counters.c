// Hands each thread a set of counters, and sums them.
#include "shim/intercept/counters.h"

#include <stddef.h>

enum { OWNED = 512, SHARED = 64 };

static Counters pool[OWNED + SHARED];
static atomic_size_t claimed;
THREAD_LOCAL Counters *own_counters;
static THREAD_LOCAL Counters *shared_counters;

void counter_add(Counter counter)
{
    if (!own_counters && !shared_counters) {
        size_t index = claimed++;
        if (index < OWNED)
            own_counters = &pool[index];
        else
            shared_counters = &pool[OWNED + index % SHARED];
    }
    if (own_counters)
        atomic_store_explicit(&own_counters->counts[counter], own_counters->counts[counter] + 1,
                              memory_order_relaxed);
    else
        shared_counters->counts[counter]++;
}

static size_t pool_in_use(void)
{
    size_t count = claimed;
    return count <= OWNED ? count : OWNED + SHARED;
}

uint64_t counter_total(Counter counter)
{
    uint64_t direct = 0;
    uint64_t interposed = 0;
    for (size_t i = 0; i < pool_in_use(); i++) {
        direct += pool[i].counts[counter];
        interposed += pool[i].counts[counter + COUNTER_INTERPOSED];
    }
    return direct > interposed ? direct : interposed;
}

uint64_t launches_counted(void)
{
    uint64_t cudart = counter_total(COUNTER_CUDART);
    uint64_t driver = counter_total(COUNTER_DRIVER);
    return cudart > driver ? cudart : driver;
}

void counters_reset(void)
{
    for (size_t i = 0; i < pool_in_use(); i++)
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            pool[i].counts[counter] = 0;
    claimed = 0;
    own_counters = shared_counters = NULL;
}
