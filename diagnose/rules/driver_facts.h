// What the rules about the driver share.
#pragma once

#include "diagnose/rules/rule.h"

// The driver's file, or NULL if none is loaded.
const char *driver_path(const Process *process);

// The first call to the driver or cudart that returned this, or NULL.
const Call *call_returning(const Process *process, int status);

// The first failure that is about the driver, not about how the program called it; or NULL.
const Call *failed_start(const Process *process);

// "cuInit returned CUDA_ERROR_UNKNOWN (999)"
const char *call_text(const Process *process, const Call *call);

// Either may be NULL.
void add_load_and_call_evidence(const Process *process, Finding *finding, const Load *load,
                                const Call *call);

// Looking for GPUs is normal on a machine that has none, until cuDNN is asked to start.
Severity absence_severity(const Process *process);

const char *how_to_get_a_driver(const Process *process);

// There is none for NULL.
Fix fix_by_other_driver(const Process *process, Finding *finding, const Load *driver);
// Whether the program went on after GPU code was refused. Programs try one image after another, and
// libraries fall back on other kernels.
bool has_got_over(const Process *process, const Call *failed);
