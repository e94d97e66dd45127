// What the stand-in libraries share.
#pragma once

#include <stdlib.h>
#include <string.h>

static inline long long setting(const char *name, long long otherwise)
{
    const char *value = getenv(name);
    return value ? atoll(value) : otherwise;
}
