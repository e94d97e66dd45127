// The other things that logs and reports both hold. Each writer adds members to an object that the
// caller has opened; each reader copies into the given arena.
#pragma once

#include "base/json_read.h"
#include "base/text.h"
#include "diagnose/settings.h"

enum { SCHEMA = 1 };

// A log under a name with this ending lacks events, because writing it failed.
#define INCOMPLETE_LOG ".incomplete.jsonl"

// Opens a log line, with the members that every event has; event_end finishes it.
Text event_begin(Arena *arena, const char *event, int pid);
void event_end(Text *line);

// The same for a log's first line.
Text process_event_begin(Arena *arena, int pid, const char *executable, const Settings *settings);

// A name for this process's log that is unique across hosts, containers and restarts.
const char *log_name(Arena *arena, const char *run, int pid);
const char *host_name(Arena *arena);

typedef enum { GPU_IDLE, GPU_UNKNOWN, GPU_USED } Verdict;
const char *verdict_name(Verdict verdict);

// "12 cuDNN calls, at least 30 kernel launches"
const char *work_phrase(Arena *arena, long long cudnn_calls, long long launches);

typedef struct LoadRecord {
    const char *path, *family, *version, *version_source, *requested_by, *rule;
} LoadRecord;

void load_record_write(Text *text, const LoadRecord *load);
LoadRecord load_record_read(Arena *arena, const Json *json);

// "cuDNN  8.0.5   /usr/lib/libcudnn.so.8.0.5"
const char *load_record_line(Arena *arena, const LoadRecord *load);

typedef struct Gpu {
    int index;        // as the process numbers it
    const char *name; // or NULL
    int capability;   // major * 10 + minor, or 0
} Gpu;

void gpu_write(Text *text, const Gpu *gpu);
Gpu gpu_read(Arena *arena, const Json *json);

// "GPU 0 (Tesla T4, compute capability 7.5)"
const char *gpu_label(Arena *arena, const Gpu *gpu);

typedef enum { SMOKE_INCONCLUSIVE, SMOKE_FAILED_TEST, SMOKE_PASSED } SmokeResult;

typedef struct Smoke {
    SmokeResult result;
    const char *stage;
    const char *library;  // the cuDNN that was tested, or NULL
    const char *version;  // as that cuDNN gave it, or NULL
    const char *reason;   // unless it passed
    const char *function; // that failed, or NULL
    int status;           // which it returned
    Gpu gpu;
    long long free_bytes; // -1 if not measured
} Smoke;

// Under this much free memory the test does not run.
enum { SMOKE_NEEDS_BYTES = 1 << 30 };

void smoke_write(Text *text, const Smoke *smoke);

// False if there is no result or stage.
bool smoke_read(Arena *arena, const Json *json, Smoke *smoke);
const char *smoke_line(Arena *arena, const Smoke *smoke);
