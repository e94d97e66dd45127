// Takes apart what dlerror says about a failed load.
#pragma once

#include "base/arena.h"

typedef struct DlError {
    const char *subject; // the name or file that the text starts with
    const char *symbol;  // that `subject` needs and nothing defines, or NULL
    const char *version; // of symbols, that `subject` lacks, or NULL
} DlError;

// `text` may be NULL. Only parts that glibc never translates are relied on.
DlError dl_error_parse(Arena *arena, const char *text);
