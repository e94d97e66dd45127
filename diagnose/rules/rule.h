// What a rule is made of. Each numbered file in this folder holds one. The numbers give the order
// in which rules run, findings are shown and causes are chosen: roots before their symptoms.
//
// 110_driver_stub.c defines `driver_stub_rule` and `driver_stub_explanation`, and the Makefile
// lists the folder, so a new file needs no mention anywhere else.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/finding.h"

typedef enum {
    // As a cause.
    CAUSES_FAILURES = 1 << 0, // can be why a cuDNN call or the smoke test failed
    ABOUT_DRIVER = 1 << 1,    // also where the driver itself failed
    MEANS_NO_GPU = 1 << 2,    // a cause, and why a job was idle, even as a note
    NEVER_WHY_IDLE = 1 << 3,  // though an error
    SYMPTOM = 1 << 4,         // is given a cause

    // Of the rules with this flag, the first to see the driver fail explains that alone.
    EXPLAINS_DRIVER_FAILURE = 1 << 5,

    // In what is printed and reported.
    QUIET_WHILE_CANDIDATE = 1 << 6,
    FIX_CHANGES_WITH_MESSAGE = 1 << 7, // so a changed finding is printed in full again
    MESSAGE_IS_MEASURED = 1 << 8,      // so processes have the same finding, whatever it says
    CURED_BY_EXEC = 1 << 9,            // if the same process then binds its first file
    ONLY_IF_IDLE = 1 << 10,   // so a report leaves it out if its run used the GPU and ended well
    OF_FAILED_LOAD = 1 << 11, // so a candidate that stays open for some seconds is told by `run`
} RuleFlag;

// What a check has found. Its first file and its rule's code tell it from other findings.
typedef struct FindingSpec {
    Severity severity;
    const char *file;    // the culprit, or NULL
    const void *subject; // whatever the rule's `fix` needs; it has to outlive the check
    bool candidate;      // the program may yet recover
    bool may_recover;    // if no candidate: shown at once, and withdrawn on recovery
    bool note_if_job_succeeds;
    bool unrelated_to_cudnn;
    bool keeps_off_gpu;
    bool unconfirmed;       // it rests on a load that is only expected to fail
    bool only_foreseen;     // a table predicts it, and nothing has failed over it
    bool driver_failure;    // a symptom that only the driver can have caused
    const Package *package; // that it is about; by default the only one that has loaded CUDA
    const char *message;    // set by diagnosis_raise
} FindingSpec;

// One run of one rule's check.
typedef struct Diagnosis {
    const Process *process;
    Arena *arena; // the process's scratch
    List specs;
} Diagnosis;

void diagnosis_raise(Diagnosis *diagnosis, FindingSpec spec, const char *message, ...)
    __attribute__((format(printf, 3, 4)));

typedef struct Rule {
    const char *code; // scripts depend on it, so it never changes
    unsigned flags;

    // Runs whenever the facts have changed, so in a healthy process it has to cost next to nothing.
    // NULL for the findings of job_rules.h.
    void (*check)(Diagnosis *diagnosis);

    // Runs once for a finding that is new or has changed. Adds its evidence, and returns its cure.
    Fix (*fix)(const Process *process, Finding *finding, const void *subject);
    const char *gives_way_to; // a code whose error says all that this does, and more; or NULL
} Rule;

// What `cudnnwatch explain` and docs/findings.md say. The library holds none of it.
typedef struct Explanation {
    const char *summary;
    const char *severity;
    const char *meaning;
    const char *cure;
    const char *example;  // as a report shows it
    const char *messages; // what frameworks print for it, one to a line; may be NULL
} Explanation;
