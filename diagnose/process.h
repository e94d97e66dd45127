// The facts about one process, seen by the watcher or predicted by `doctor`. Rules read these.
#pragma once

#include "base/map.h"
#include "diagnose/client.h"
#include "diagnose/functions.h"
#include "diagnose/library.h"
#include "diagnose/machine.h"
#include "diagnose/records.h"
#include "diagnose/settings.h"
#include "loader/search.h"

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
} Load;

// An object that is linked to a Load, or has opened it.
typedef struct Use {
    const Object *user;
    const char *user_path; // links resolved
    Load *load;
    const char *name;
    bool called;
} Use;

typedef struct Call {
    const Function *function;
    const char *caller;  // NULL if unknown
    const char *library; // NULL if unknown
    int result;
    int value;     // a version or a count that the call stored; otherwise -1
    bool by_smoke; // made by the smoke test, not the job
} Call;

typedef enum { STILL_RUNNING, ENDED_WELL, ENDED_BADLY, ABORTING } Ending;

typedef struct Process {
    Arena *keep;    // lives as long as the Process
    Arena *scratch; // may be reset between any two calls
    const Settings *settings;
    Loader loader;
    const char *preload;  // LD_PRELOAD at start
    const char *launcher; // the program's path as given, which is what leads to a venv
    bool predicted;       // nothing here was observed

    List objects; // all that are mapped
    List loads;
    List uses;
    List calls;    // each once
    List failures; // see failures.h
    List findings;
    bool changed; // since the last review

    bool forked;
    bool parent_started_cuda;
    bool gpu_used;
    const Call *failed_work;     // the latest cuDNN work, if that failed
    const char *visible_devices; // CUDA_VISIBLE_DEVICES when CUDA started
    Gpu gpu;                     // the one that it works on
    const Smoke *smoke;
    Ending ending;

    // Caches.
    Map *finding_index, *libraries, *clients, *real_paths, *failed_requests, *searched_folders;
    List copies;
    bool search_cut_short;
    double seconds_reviewing;
    const Machine *machine;
} Process;

// These read from disk once, and return what lives as long as the process.
Library *process_library(Process *process, const char *path, const Family *family);
const Client *process_client(Process *process, const Object *object);
const Machine *process_machine(Process *process);
const char *process_real_path(Process *process, const Object *object);

// The family of an object's file name or soname, or NULL.
const Family *object_family(const Object *object);

// Records that a CUDA library is mapped. Objects must live as long as the process. A rule of
// FOUND_BY_UNKNOWN is worked out from the loader model. Sets `is_new` the first time for each file.
Load *process_add_load(Process *process, const Object *object, const Object *requester,
                       const char *name, FoundBy found_by, bool *is_new);

// The mapped Load that `name` gives `requester`, or NULL.
Load *process_find_load(Process *process, const Object *requester, const char *name);
Load *process_load_of(const Process *process, const Object *object);
Load *process_first_load(const Process *process, const Family *family);

// `opener` is the caller of the dlopen that led to this, or NULL.
void process_add_use(Process *process, const Object *user, Load *load, const char *name,
                     const Object *opener);

// The same for each CUDA library that `user` is linked to.
void process_add_links(Process *process, const Object *user, const Object *opener);

// Returns the process's own copy. Sets `is_new` unless it had been recorded.
const Call *process_add_call(Process *process, Call call, bool *is_new);
void process_add_smoke(Process *process, const Smoke *smoke);

// The first call with this role that failed, or that did not; NULL if none.
const Call *process_call(const Process *process, Role role, bool failed);

// The part of a front's cuDNN whose version is in effect; the front itself if none is known.
const Library *process_effective_cudnn(const Process *process, const Load *front);
Version process_cudnn_version(const Process *process, const Load *front);

LoadRecord load_record(Process *process, const Load *load);
