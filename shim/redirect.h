// Points an object's relocated slots for watched functions at thunks. ld.so has chosen every
// target already, or does so on the first call. For use inside a section.
#pragma once

#include "diagnose/functions.h"
#include "shim/linkmap.h"

// Whether it is worth reading the object's relocations. Doing so for all would slow the import of a
// framework by a tenth.
bool redirect_may_apply(const Object *object, const Image *image);

// Needs ld.so's lock. Returns whether the object imports a function that does GPU work.
bool redirect_slots(Mapped *mapped);

// Whether a call from `owner` that reaches `target` is a call into CUDA.
bool redirect_should_watch(const Object *owner, const Function *function, uintptr_t target);
