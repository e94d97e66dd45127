// What each finding means. docs/findings.md is made from this.
#pragma once

#include "diagnose/codes.h"

typedef struct Explanation {
    const char *summary;
    const char *severity;
    const char *meaning;
    const char *cure;
    const char *messages; // what frameworks print for it, one to a line; may be NULL
} Explanation;

extern const Explanation explanations[CODE_COUNT];
