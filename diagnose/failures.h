// Loads that failed: which CUDA libraries were to blame, and whether the program got over it.
#pragma once

#include "diagnose/process.h"

typedef enum {
    FAILURE_ABSENT,   // the search found no such file
    FAILURE_UNUSABLE, // it found `file`, which can't be loaded
    FAILURE_LACKS,    // it found `file`, which lacks a symbol that `needer` uses
} FailureKind;

typedef struct Failure {
    FailureKind kind;
    const char *name;     // of the library, as it was asked for
    const Family *family; // NULL for another library that a CUDA library needs
    const Object *needer;
    const Object *opener; // that called dlopen; NULL at the program's start
    const char *request;  // what it passed
    const char *file;
    const char *problem; // a phrase that follows the file's name
    const char *symbol;  // that it lacks, or NULL
    bool direct;         // named in the dlopen, not by a dependency
    bool probe;          // looks like one of several names that are tried in turn
    bool recovered;
    bool moved_on; // the program has loaded something else since
} Failure;

// Whether this request, or what dlerror said of it, concerns a CUDA library. Either may be NULL.
bool failure_concerns_cuda(Arena *scratch, const char *request, const char *error);

// Records why a dlopen failed. Without the `error` text only what the model shows is recorded.
void failures_add_dlopen(Process *process, const Object *opener, const char *request,
                         const char *error);

// Records what would fail among the Steps of a predicted load, missing symbols included.
void failures_add_predicted(Process *process, List steps, const Object *opener,
                            const char *request);

void failures_note_success(Process *process, const Load *load, const char *name,
                           const Object *opener);
void failures_note_progress(Process *process);
