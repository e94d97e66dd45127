// What the unit tests share.
#pragma once

#include "base/strings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

// A test lists itself, so that none can be written and never run.
#define TEST(name)                                                                                 \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(#name, name);                                                                \
    }                                                                                              \
    static void name(__attribute__((unused)) void **state)

void register_test(const char *name, CMUnitTestFunction function);

extern Arena test_arena;
#define ARENA (&test_arena)

// A small seeded generator, so that a failing property test fails again.
static inline uint32_t random_below(uint32_t limit)
{
    static uint64_t seed = 20240229;
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(seed >> 33) % limit;
}
