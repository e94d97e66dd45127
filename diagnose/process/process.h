// The facts about one process, seen by the watcher or predicted by `doctor`. Anyone may read them;
// only the functions here change them, and so know when the rules have to be run again.
#pragma once

#include "diagnose/process/facts.h"
#include "diagnose/process/file_cache.h"
#include "diagnose/record/call.h"
#include "diagnose/record/smoke.h"
#include "diagnose/system/ancestors.h"
#include "diagnose/system/builds.h"
#include "diagnose/system/machine.h"

typedef struct Process {
    FileCache *files;
    Arena *scratch; // the cache's, which may be reset between any two calls
    MachineSource *machine;
    EnvironmentSource *given;     // the job's own; may be NULL
    Environment environment;      // as it is now
    Loader loader;                // with LD_LIBRARY_PATH as it was at the start
    const char *preload;          // LD_PRELOAD at the start
    const char *visible_at_start; // CUDA_VISIBLE_DEVICES
    const char *launcher;         // the program's path as given, which is what leads to a venv
    bool is_reported;             // so builds that most people use on the CPU are looked at too
    bool predicted;               // nothing here was observed

    List objects; // all that are mapped
    List loads, uses, failures, stale_extensions;
    List cpu_builds; // only where there is a GPU that they could have used
    List calls;      // each once

    bool forked, parent_started_cuda;
    bool started_cuda;
    const char *visible_devices, *device_order; // CUDA's two variables, when it was started
    Gpu gpu;                                    // the one that it works on
    bool gpu_used;
    const Call *failed_work; // the latest cuDNN work, if that failed
    const Smoke *smoke;
    Timings timings;       // at its end
    long long cudnn_calls; // the same
    Ending ending;

    bool changed;
} Process;

// The process at its start, in this environment. It lives as long as `files`, and so must every
// Object that it is given.
Process process_begin(FileCache *files, Environment environment, MachineSource *machine);

// The same for one that is only predicted, and ends well unless it is told otherwise.
Process process_predict(FileCache *files, Environment environment, MachineSource *machine);

// The child keeps the parent's libraries, and starts on calls and failures of its own.
void process_become_child(Process *process);
// `given` may be NULL.
void process_set_job(Process *process, EnvironmentSource *given, bool is_reported);
void process_set_environment(Process *process, Environment environment);

// Returns whether any fact that the rules read has changed since this was last called.
bool process_take_changes(Process *process);

// The first object is the program.
void process_add_object(Process *process, const Object *object);
void process_remove_object(Process *process, const Object *object);
void process_set_launcher(Process *process, const char *launcher);

// Records that a CUDA library is mapped. FOUND_BY_UNKNOWN is worked out from the loader model.
// Returns false if that file has been in the process before.
bool process_add_load(Process *process, const Object *object, const Object *requester,
                      const char *name, FoundBy found_by);

// `opener` is the caller of the dlopen that led to this, or NULL.
void process_add_use(Process *process, const Object *user, Load *load, const char *name,
                     const Object *opener);

// The same for each CUDA library that `user` is linked to. Returns true, and records no use, if it
// is only one more in a crowd of like plugins.
bool process_add_links(Process *process, const Object *user, const Object *opener);

// Copies the failure, unless it has been recorded; then that one is open again.
void process_add_failure(Process *process, Failure failure);

void process_add_stale_extension(Process *process, StaleExtension stale);

// The program has loaded something, which may be what it failed to load before.
void process_note_progress(Process *process);
void process_forget_failures(Process *process);

// The driver reads these once, and programs often set them just before.
void process_read_cuda_variables(Process *process);

// Returns the process's own copy. Sets `is_new` unless it had been recorded.
const Call *process_add_call(Process *process, Call call, bool *is_new);
void process_set_failed_work(Process *process, const Call *call);
void process_set_gpu(Process *process, Gpu gpu);
void process_set_timings(Process *process, Timings timings, long long cudnn_calls);
void process_add_smoke(Process *process, const Smoke *smoke);
void process_end(Process *process, Ending ending);

// The mapped Load that `name` gives `requester`, or NULL.
Load *process_find_load(const Process *process, const Object *requester, const char *name);
// The caller that a Call names; NULL if it is not mapped.
const Object *process_object_at(const Process *process, const char *path);
Load *process_load_of(const Process *process, const Object *object);

// cuDNN's parts don't count. NULL if there is none.
Load *process_first_load(const Process *process, const Family *family);

// The first call with this role that failed, or that did not; NULL if none.
const Call *process_call(const Process *process, Role role, bool failed);
// Whether any failed load shows that it wants CUDA, as asking for NVML does not.
bool process_missed_cuda(const Process *process);
const Machine *process_machine(const Process *process);
