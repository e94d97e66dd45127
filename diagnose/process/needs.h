// The libraries that a framework opens by name, some of them only once others have loaded.
#pragma once

#include "diagnose/process/process.h"

// The name under which `user` asks for that family's library; NULL if it can't be told.
const char *name_opened_by(Arena *arena, const CudaUser *user, const Family *family);

// A Failure for each that `user` is going to open, whether or not it would be found. `needer` is
// one of its files, which need not have loaded. They live in the scratch arena.
List needs_of(const Process *process, const CudaUser *user, const Object *needer);
// Those among them that the loader would not find, and that are not among `failures`.
List later_failures(const Process *process, const CudaUser *user, List failures);
