#pragma once

#include "base/strings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

static Arena test_arena;
#define ARENA (&test_arena)

// A small seeded generator, so that a failing property test fails again.
static inline uint32_t random_below(uint32_t limit)
{
    static uint64_t seed = 20240229;
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(seed >> 33) % limit;
}
