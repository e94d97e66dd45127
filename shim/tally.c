#include "shim/tally.h"

#include <stddef.h>

enum { OWNED = 512, SHARED = 64 };

static Tally tallies[OWNED + SHARED];
static atomic_size_t claimed;
THREAD_LOCAL Tally *own_tally;
static THREAD_LOCAL Tally *shared_tally;

void tally_count(Counter counter)
{
    if (!own_tally && !shared_tally) {
        size_t index = claimed++;
        if (index < OWNED)
            own_tally = &tallies[index];
        else
            shared_tally = &tallies[OWNED + index % SHARED];
    }
    if (own_tally)
        atomic_store_explicit(&own_tally->counts[counter], own_tally->counts[counter] + 1,
                              memory_order_relaxed);
    else
        shared_tally->counts[counter]++;
}

static size_t tallies_in_use(void)
{
    size_t count = claimed;
    return count <= OWNED ? count : OWNED + SHARED;
}

uint64_t tally_total(Counter counter)
{
    uint64_t total = 0;
    for (size_t i = 0; i < tallies_in_use(); i++)
        total += tallies[i].counts[counter];
    return total;
}

uint64_t tally_launches(void)
{
    uint64_t cudart = tally_total(COUNTER_CUDART);
    uint64_t driver = tally_total(COUNTER_DRIVER);
    return cudart > driver ? cudart : driver;
}

void tally_reset(void)
{
    for (size_t i = 0; i < tallies_in_use(); i++)
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            tallies[i].counts[counter] = 0;
    claimed = 0;
    own_tally = shared_tally = NULL;
}
