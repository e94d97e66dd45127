// One thing that is wrong, or worth knowing, and its form in logs and on a terminal.
#pragma once

#include "base/json_read.h"
#include "base/text.h"
#include "diagnose/codes.h"

typedef enum { NOTE, WARNING, ERROR } Severity;

typedef struct Evidence {
    const char *label; // one short word
    const char *text;
} Evidence;

typedef struct Finding {
    const char *code;
    Severity severity;
    const char *message;
    List files;        // the culprit first
    const char *cause; // a code, or NULL
    List evidence;
    const char *fix;
    const char *command; // one shell line, or NULL
    bool candidate;      // the program may yet recover
    bool tolerable;      // a candidate that is only a note if the program carries on
    bool withdrawn;      // a candidate that it did recover from
    bool repeats;        // replaces a finding that has been shown with the same fix
    bool aside;          // about another library, so no cause of cuDNN's failures
    bool inherited;      // from the parent of a fork
} Finding;

const char *severity_name(Severity severity);

// Its code and first file. A later finding replaces an earlier one with the same key.
const char *finding_key(Arena *arena, const Finding *finding);

// For list_sort: the gravest first, and roots before their symptoms.
int finding_compare(const void *a, const void *b);

// The first of the sorted `findings` that would keep a job off the GPU, or NULL.
const Finding *finding_explaining_idle(List findings);

// Writes members into an object that the caller has opened.
void finding_write(Text *text, const Finding *finding);

// Copies into `arena`. NULL if the code, the severity or the message is missing.
Finding *finding_read(Arena *arena, const Json *json);

// "error[code]: message", safe for a terminal.
const char *finding_headline(Arena *arena, const Finding *finding, bool colour);

// The indented lines of evidence and fix that go under the headline, safe for a terminal.
List finding_details(Arena *arena, const Finding *finding);
