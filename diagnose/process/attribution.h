// On whose behalf a library was asked for. Users know their packages, not the files in them.
#pragma once

#include "diagnose/process/process.h"
#include "diagnose/record/package_record.h"

// `asker` or, if that is one of NVIDIA's libraries, the object that brought it in. `opener` called
// the dlopen that led to `asker`, and may be NULL.
const Object *object_behind(const Process *process, const Object *asker, const Object *opener);
// The same as a user, for a finding about `object`.
const CudaUser *user_answering_for(const Process *process, const Object *object);
// Who is left without the library: its file, and all that is known of it.
const Object *object_left_without(const Process *process, const Failure *failure);
const CudaUser *user_behind(const Process *process, const Failure *failure);
// Who holds the library. Once something has failed, no effort is spared to tell.
const CudaUser *user_in(const Process *process, const Use *use);
// Who a library was loaded for; NULL if that is unknown. Only for a finding, as it may search.
const CudaUser *user_of_load(const Process *process, const Load *load);

// `package` may be NULL. The result lives in the scratch arena.
PackageRecord package_record_of(const Process *process, const Package *package);
// The package behind a load. It is sought only under the names that its folder suggests, since a
// healthy job pays for this.
PackageRecord package_behind_load(const Process *process, const Load *load);
// The one package behind all of the process's CUDA libraries that have any; else none.
PackageRecord only_package(const Process *process);
