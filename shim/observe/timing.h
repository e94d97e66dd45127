// Adds up the time of loads and of rare calls. Nothing here takes a lock.
#pragma once

#include "diagnose/record/timings.h"
#include "shim/intercept/lock.h"
#include "shim/intercept/thunks.h"

// At the start of the process, and in the child of a fork.
void timing_start(void);

// This thread is about to call dlopen.
void timing_begin_load(void);
// That dlopen has reached another object; `of_cuda` if it is CUDA's, or uses it.
void timing_see_load(bool of_cuda);
// A lookup on a handle, which programs make as soon as dlopen returns. `timing_load_is_open` says
// whether that is of any interest.
extern THREAD_LOCAL bool timing_load_is_open;
void timing_end_load(void);

void timing_end_call(const Frame *frame);
void timing_see_first_work(void);
Timings timing_totals(void);
