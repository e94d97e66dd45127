// What happens when a watched call returns.
#pragma once

#include "shim/intercept/thunks.h"

// A Task that brings the process's facts up to date with those that are kept without the lock.
void calls_collect(void *unused);

// For the child of a fork. Takes no lock.
void calls_forget(void);
