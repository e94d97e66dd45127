// Everything that a report says, merged over any number of processes.
#pragma once

#include "base/map.h"
#include "diagnose/record/finding.h"
#include "diagnose/record/load_record.h"
#include "diagnose/record/process_record.h"
#include "diagnose/record/settings.h"
#include "diagnose/record/smoke.h"

// The processes that are judged together: one `cudnnwatch run`, or all the ranks of one job.
typedef struct JobRun {
    const char *command; // NULL under the bare preload
    List processes;
    long long started;
    Exit exit;
    Verdict gpu;
    const char *verdict;              // in a sentence
    const Finding *idleness, *reason; // gpu-not-used, and why; or NULL
    List idle_ranks, missing_ranks;   // ranges, as text
} JobRun;

// The blind spot of a process whose log has a gap, which is listed as such.
#define DAMAGED_LOG "a log could not be read in full"

typedef enum { HAS_ENDED, MAY_BE_RUNNING, IS_RUNNING } Liveness;

// One process: observed, or predicted by `doctor`.
typedef struct JobProcess {
    int pid, ppid; // or -1
    Rank rank;
    Rank late_rank; // that it gave itself after it had started
    bool outer;     // its rank is that of a launcher around the job's own
    bool runner;    // `cudnnwatch run` itself, which stands for the command's silent processes
    bool has_findings;
    bool asked_for_cuda; // false if it logged only a build for the CPU
    bool summarised;     // its log goes on to its exit
    Liveness liveness;
    const char *host, *name, *executable;
    const char *library_path; // LD_LIBRARY_PATH at its start
    const char *run;          // the name of the innermost run around it, or NULL
    const JobRun *job_run;
    long long started; // in microseconds since the epoch
    Exit exit;         // a runner's command's
    int logs_unseen;   // a runner's: how many of the logs that it had are not here
    Verdict gpu;
    const char *blind_spot;
    long long cudnn_calls, kernel_launches; // -1 without a summary
    Timings timings;
    List libraries; // of JobLibrary
} JobProcess;

// A library and all the JobProcesses that bound it in the same way.
typedef struct JobLibrary {
    LoadRecord record;
    List processes;
} JobLibrary;

// A finding, and all the JobProcesses that have it.
typedef struct JobFinding {
    Finding *finding;
    List processes;
    bool fails_gate;
} JobFinding;

// A variable that was given to `run` counts only if no process of the job logged its own.
typedef enum { TRAIT_SYSTEM, TRAIT_PACKAGE, TRAIT_VARIABLE, TRAIT_GIVEN_VARIABLE } TraitKind;

// Something about where the job ran, with the different values that it had among the processes.
typedef struct Trait {
    TraitKind kind;
    const char *name;
    List values; // none for a variable that was unset
} Trait;

// What differs from a good run. NULL stands for something that was not there.
typedef struct Change {
    const char *what, *before, *after;
    int weight;       // the larger, the likelier to matter
    const char *gist; // for a line of text, where the two values would be hard to compare; or NULL
} Change;

typedef struct Installed {
    const char *path, *family, *version, *owner, *problem;
} Installed;

typedef struct Need {
    const char *name, *cudnn, *cuda, *basis;
} Need;

// The machine that `doctor` was asked about, in place of this one. Either may be unknown.
typedef struct Target {
    int capability;
    Version driver;
} Target;

typedef struct Job {
    Arena *arena; // holds all of this
    const Settings *settings;
    bool one_host;  // only this host's ranks are expected
    bool predicted; // no job ran
    bool verbose;
    bool unread; // some process may have left no trace here
    Exit exit;
    List processes, libraries, findings, smokes;
    List ignored; // JobFindings that are never shown, and may still be why the job was idle
    List remarks; // worth knowing, and no reason for a gate to fail
    List gpus;
    List gaps;  // what could not be read or watched
    List users; // names to mask

    List traits;
    bool has_packages; // among them, so that one which is not there was not installed
    bool has_baseline;
    List changes;

    List runs; // the next four sum them up
    const char *verdict;
    List idle_ranks, missing_ranks;
    Verdict gpu;
    bool gated;
    List gate_failures;

    const char *subject; // of `doctor`, as the rest is
    Target target;
    bool has_inventory;
    bool is_live; // the subject is a running process
    bool is_in_container;
    List installed, needs;

    Map *library_index, *finding_index, *trait_index, *strings;
} Job;

// Of several commands, a failure is the one to tell.
void exit_merge(Exit *whole, Exit part);

JobProcess *job_add_process(Job *job);

// These copy what is new to the job, and only point to what is not.
const char *job_string(Job *job, const char *string);
void job_add_library(Job *job, Arena *scratch, JobProcess *process, LoadRecord record);

// For the process that was added last: takes a version that a call gave, if that says more.
void job_refine_version(Job *job, Arena *scratch, JobProcess *process, const char *path,
                        Version version);

// `process` may be NULL for a finding about the whole job. Ignored ones are kept apart.
void job_add_finding(Job *job, Arena *scratch, JobProcess *process, const Finding *finding);
void job_sort_findings(Job *job);

// Those of the process that took longest to its first GPU work, which the job waits for; or NULL.
const Timings *job_slowest(const Job *job);

// The entry that holds one of the job's Findings.
const JobFinding *job_entry_of(const Job *job, const Finding *finding);

// The sorted Findings themselves.
List job_findings(const Job *job);
