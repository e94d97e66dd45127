// Keeps the first blind spot.
#include "shim/intercept/blind_spot.h"

#include <stdarg.h>
#include <stdio.h>

static char first[512];

void blind_spot_note(const char *reason, ...)
{
    va_list arguments;
    va_start(arguments, reason);
    if (!*first)
        vsnprintf(first, sizeof first, reason, arguments);
    va_end(arguments);
}

const char *blind_spot(void)
{
    return *first ? first : NULL;
}
