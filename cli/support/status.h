// The command's exit statuses, on which scripts depend.
#pragma once

enum {
    EXIT_WELL = 0,
    EXIT_FAULT = 3,
    EXIT_INCONCLUSIVE = 4,
    EXIT_OWN_FAILURE = 125,
    EXIT_CANNOT_RUN = 126,
    EXIT_NOT_FOUND = 127,
};

// Prints "cudnnwatch: ..." on stderr, safe for a terminal. `fail` then exits with 125.
void complain(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void fail(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
