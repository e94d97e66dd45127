// Takes apart what dlerror says about a failed load.
#pragma once

#include "base/arena.h"

typedef struct Complaint {
    const char *subject; // the name or file that the text starts with
    const char *symbol;  // that `subject` needs and nothing defines, or NULL
    const char *version; // of symbols, that `subject` lacks, or NULL
} Complaint;

// `text` may be NULL. Only parts that glibc never translates are relied on.
Complaint complaint_parse(Arena *arena, const char *text);
