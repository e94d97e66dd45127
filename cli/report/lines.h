// Reads a file line by line, in bounded memory.
#pragma once

#include "base/file.h"

enum { LONGEST_LINE = 1 << 20 };

typedef struct Lines {
    File file;
    size_t offset; // of `buffer`'s end in the file
    size_t start, end;
    size_t number; // of the line last returned, from 1
} Lines;

typedef struct Line {
    const char *text; // not terminated; valid until the next call. NULL if the line is too long.
    size_t length;
    bool ended; // by a newline
    bool last;  // nothing follows it
} Line;

// Start with `Lines lines = {file}`. Skips blank lines, and drops a BOM and surrounding spaces.
// One file can be read at a time.
bool lines_next(Lines *lines, Line *line);
