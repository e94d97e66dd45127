// A job's system, packages and variables, for bug reports and for comparing two jobs.
#pragma once

#include "cli/report/job.h"
#include "diagnose/record/setup.h"

#define KERNEL_MODULE "kernel module"
#define GPU_MODEL "GPU model"

// These copy what is new to the job.
void traits_add_setup(Job *job, const Setup *setup);
void traits_add_variable(Job *job, TraitKind kind, const char *name, const char *value);
void traits_add_variables(Job *job, TraitKind kind, const Json *variables);

// Once all the logs have been read.
void traits_settle(Job *job);

// NULL if the job's logs don't tell.
const Trait *trait_named(const Job *job, TraitKind kind, const char *name);

// Sorted and joined; NULL if there are none. `trait` may be NULL.
const char *values_text(Arena *arena, List values);
const char *trait_text(Arena *arena, const Trait *trait);

// The different versions of a library that were bound, and the different models of GPU.
List versions_bound(Arena *arena, const Job *job, const char *family);
List gpu_models(Arena *arena, const Job *job);
