// The smoke test itself. It may crash or hang, so it runs in a process of its own and reports
// through shared memory as it goes.
#pragma once

#include "diagnose/record/smoke_plan.h"

typedef struct Progress {
    bool finished;
    SmokeResult result;
    char stage[12], reason[600], function[48], version[28], gpu_name[128];
    int status, capability;
    long long free_bytes;
} Progress;

typedef struct SmokeJob {
    SmokePlan plan;
    bool for_job;    // the files are a job's, so failing to bind them says nothing about cuDNN
    bool graph_only; // the install has no legacy convolution
    double seconds;
} SmokeJob;

// Ends the calling process.
_Noreturn void smoke_test(const SmokeJob *job, Progress *progress);
