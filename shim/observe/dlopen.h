// Follows each dlopen to its outcome. The hook leaves by a jump, so it learns that afterwards: from
// the link map, from the program's own dlerror, or at the thread's next hook.
#pragma once

#include "shim/intercept/lock.h"

#include <stdint.h>

// Whether this thread's last dlopen has an outcome that is not yet known.
extern THREAD_LOCAL bool dlopen_is_pending;

void dlopen_begin(const char *name, int flags, uintptr_t caller);
void dlopen_new_namespace(const char *name, uintptr_t caller);

// An object is about to be initialised, and ld.so's lock is held.
void dlopen_see_object(void);

// The program has been given this by dlerror.
void dlopen_see_error(const char *error);

// Only ahead of a dl function that would erase a pending dlerror anyway, or at exit.
void dlopen_settle(void);

// Under the lock, where ld.so must not be asked: only the loader model can tell of a failure,
// on this thread or on any other.
void dlopen_settle_by_model(void);
