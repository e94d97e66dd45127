// Runs the rules over a process's facts, and gives them what they need to raise a finding.
#pragma once

#include "diagnose/finding.h"
#include "diagnose/process.h"

// Returns the Findings that are new, changed or withdrawn, roots first, in the scratch arena.
List review_process(Process *process);

typedef struct Review {
    Process *process;
    Arena *arena; // scratch
    double deadline;
    List raised; // in this review, whether changed or not
    List changed;
} Review;

typedef struct Claim {
    Code code;
    Severity severity;
    const char *file; // the culprit, or NULL
    const char *cause;
    bool candidate;
} Claim;

// Returns a Finding for the rule to complete, or NULL if that has been done already. So whatever
// is costly, such as looking for a fix, belongs after this call.
Finding *review_raise(Review *review, Claim claim, const char *message, ...)
    __attribute__((format(printf, 3, 4)));

void add_file(Review *review, Finding *finding, const char *path);
void add_evidence(Review *review, Finding *finding, const char *label, const char *text, ...)
    __attribute__((format(printf, 4, 5)));

// "loaded  FILE (owner), found through RULE"
void add_load_evidence(Review *review, Finding *finding, const Load *load);

// `command` may be NULL.
void set_fix(Review *review, Finding *finding, const char *command, const char *text, ...)
    __attribute__((format(printf, 4, 5)));

// "FILE (conda: cudnn 8.2.1)"
const char *describe_library(Review *review, const Library *library);

// The standing error or warning that comes first among `first` to `last`, or NULL.
const Finding *review_find(const Review *review, Code first, Code last);

// Whether the program has stopped trying: it is ending, or cuDNN has failed to start.
bool has_given_up(const Process *process);

// Whether cudnnCreate, the latest cuDNN work or the smoke test has failed.
bool has_cudnn_failed(const Process *process);

// The rules, one file each. They run in this order, so that a symptom can name its cause.
void check_names(Review *review);
void check_driver(Review *review);
void check_parts(Review *review);
void check_loading(Review *review);
void check_gpu(Review *review);
void check_versions(Review *review);
void check_calls(Review *review);
