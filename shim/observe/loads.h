// What objects that come and go mean for CUDA. For use under the lock, and ld.so's too.
#pragma once

#include "shim/intercept/linkmap.h"

// At the start of the process. Nothing is copied unless CUDA is linked in, or until a dlopen.
void loads_start(void);

// Catches up with ld.so. `opening` may be NULL; returns whether its object was among the new ones.
// `late` says that the new objects' code may have run already.
bool loads_sync(const Opening *opening, bool late);

// loads_sync(NULL, true), as a Task.
void loads_catch_up(void *unused);

// After a fork that left the facts half made: what is found next was there before, and is not
// reported. Needs only the watcher's lock.
void loads_forget(void);
