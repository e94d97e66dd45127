// What happens when a watched call returns.
#pragma once

#include "shim/thunks.h"

// The latest cuDNN work, if that failed. While it is set, no call is routine.
extern const Call *_Atomic failed_work;

// Called by the assembly for what is not routine; returns `value`. Once a result has been logged
// for a caller, this takes no lock, makes no system call and allocates nothing.
uintptr_t thunk_returned(const Frame *frame, uintptr_t value);

// Inside a section: brings the process's facts up to date with the lock-free ones.
void calls_collect(void);

// For the child of a fork.
void calls_forget_failure(void);
