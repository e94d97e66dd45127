// The kinds of fact that are known about a process: what it holds, and what it failed to load.
#pragma once

#include "diagnose/system/library.h"

// A CUDA library in the process.
typedef struct Load {
    Library *library;
    const Object *object;
    const char *name;        // that it was asked for by
    const Object *requester; // NULL if unknown
    FoundBy found_by;
    bool mapped;
    const Library *expected_core; // cuDNN's front: the core part that it is going to open
    Version reported;             // by cudnnGetVersion
    unsigned plain_users;         // that are linked to it, and are no framework's or CUDA's files
} Load;

// An object that is linked to a Load, or has opened it.
typedef struct Use {
    const Object *user;
    const char *user_path; // links resolved
    Load *load;
    const char *name;
    bool called;
} Use;

typedef enum {
    FAILURE_ABSENT,   // the search found no such file
    FAILURE_UNUSABLE, // it found `file`, which can't be loaded
    FAILURE_LACKS,    // it found `file`, which lacks a symbol that `needer` uses
} FailureKind;

// A library that was to blame for a load that failed.
typedef struct Failure {
    FailureKind kind;
    const char *name; // of the library, as it was asked for
    const Object *needer;
    const Object *opener; // that called dlopen; NULL at the program's start
    const char *request;  // what it passed
    const char *error;    // what dlerror said, or NULL
    const char *file;
    const char *problem; // a phrase that follows the file's name
    const char *symbol;  // that it lacks, or NULL
    bool besides_cuda;   // a user of CUDA failed over some other library
    bool foreseen;       // by the loader model, in a load that is not known to be over

    // The process works these out.
    const Family *family; // NULL for another library that a CUDA library needs
    bool direct;          // named in the dlopen, not by a dependency
    bool probe;           // looks like one of several names that are tried in turn
    bool recovered;
    bool moved_on; // the program has loaded something else since
} Failure;

// An extension that failed to load for want of one of its framework's symbols or files.
typedef struct StaleExtension {
    const Object *extension;
    const Object *framework;   // one of its files in the process
    const char *symbol, *file; // that it lacks; or
    const char *build;         // of the framework that it says it is for, as "cu117"
} StaleExtension;

typedef enum { STILL_RUNNING, ENDED_WELL, ENDED_BADLY, ABORTING } Ending;
