// Points objects' relocated slots for watched functions at thunks. ld.so has chosen every target
// already, or does so on the first call. For use under the lock;
// all but the last two need ld.so's too.
#pragma once

#include "diagnose/cuda/functions.h"
#include "shim/intercept/linkmap.h"

// Returns whether the object imports a function that does GPU work.
bool slots_redirect(Mapped *mapped);

// Tries again with the first `count` objects, where they were not relocated before; and with
// `reloaded`, wherever another copy of one may have taken its place.
void slots_redirect_again(size_t count, bool reloaded);

// CUDA has come into the process. From now on, and among the first `count` objects, those that
// import its names without being linked to it are redirected too.
void slots_expect_cuda(size_t count);

// Whether `target` is in a library of this family.
bool lies_in(uintptr_t target, const Family *family);

// Whether a call from `owner` that reaches `target` is a call into CUDA.
bool slot_leads_to_cuda(const Object *owner, const Function *function, uintptr_t target);
