// Prints the command's own errors.
#include "cli/support/status.h"

#include "base/escape.h"

#include <stdio.h>
#include <stdlib.h>

static __attribute__((format(printf, 1, 0))) void print(const char *pattern, va_list arguments)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    text_format_list(&text, pattern, arguments);
    fprintf(stderr, "cudnnwatch: %s\n", for_terminal(&arena, text_string(&text)));
    arena_release(&arena);
}

void complain(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    print(pattern, arguments);
    va_end(arguments);
}

void fail(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    print(pattern, arguments);
    va_end(arguments);
    exit(EXIT_OWN_FAILURE);
}
