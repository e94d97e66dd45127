// One thing that is wrong, or worth knowing, and its form in logs and on a terminal.
#pragma once

#include "diagnose/record/fix.h"
#include "diagnose/record/package_record.h"

typedef enum { NOTE, WARNING, ERROR } Severity;

typedef enum {
    FINDING_STANDS,
    FINDING_INHERITED, // it stood in the parent of a fork, which has reported it
    FINDING_CANDIDATE, // the program may yet recover
    FINDING_WITHDRAWN, // it did
} FindingState;

typedef struct Evidence {
    const char *label; // one short word
    const char *text;
} Evidence;

typedef struct Finding {
    Arena *arena; // that holds it, and what is added to it
    const char *code;
    Severity severity;
    FindingState state;
    const char *message;
    List files;        // the culprit first
    const char *cause; // a code, or NULL
    PackageRecord package;
    List evidence;
    FixRecord fix;
    bool note_if_job_succeeds; // for a candidate whose log just ends
    bool may_recover;          // it stands, but is withdrawn if the running program gets over it
    bool ignored;              // by the user: it may be a cause, and is never shown
    bool is_cause;             // of an error or warning
    bool unconfirmed;          // a candidate that is logged in case the log ends, and not shown
    bool unrelated_to_cudnn;   // about another library, so no cause of cuDNN's failures
    bool keeps_off_gpu;        // or would, if it is a note as the machine has none
} Finding;

const char *severity_name(Severity severity);

// These keep `path` and `label` themselves, not copies. A NULL or known path is not added.
void finding_add_file(Finding *finding, const char *path);
void finding_add_evidence(Finding *finding, const char *label, const char *text, ...)
    __attribute__((format(printf, 3, 4)));

// The result shares nothing with `finding`.
Finding *finding_copy(Arena *arena, const Finding *finding);

// Whether it stands, here or in the parent.
bool finding_is_settled(const Finding *finding);

// An error, a warning, or a note that is the cause of one.
bool finding_is_fault(const Finding *finding);

// Its code and first file. A later finding replaces an earlier one with the same key.
const char *finding_key(Arena *arena, const Finding *finding);

void finding_write(Text *text, const Finding *finding);

// Opens its line in a log: a `finding`, `candidate` or `recovered` event, as its state is. Of
// one that is ignored, an `ignored` event keeps only what makes it a cause.
Text finding_event(Arena *arena, int pid, const Finding *finding);

// From any of those events. NULL if the code, the severity or the message is missing.
Finding *finding_read(Arena *arena, const Json *event);

// "error[code]: message", safe for a terminal.
const char *finding_headline(Arena *arena, const Finding *finding, bool colour);

// ": message [code]", to end a sentence with; nothing for NULL or one that is ignored. One that
// `follows` on the screen is only pointed to.
const char *finding_as_reason(Arena *arena, const Finding *finding, bool follows);

// The indented lines that go under the headline, safe for a terminal. An empty text adds none.
void finding_add_line(Arena *arena, List *lines, const char *label, const char *text);
void finding_add_evidence_lines(Arena *arena, List *lines, const Finding *finding);
void finding_add_fix_lines(Arena *arena, List *lines, const Finding *finding);
// The last two together.
List finding_details(Arena *arena, const Finding *finding);
