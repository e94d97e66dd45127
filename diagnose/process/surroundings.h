// What is installed around a process. Nothing here runs unless something is wrong, and all of it
// stops at the cache's deadline. Results live in the scratch arena.
#pragma once

#include "diagnose/process/process.h"

// The Copies, usable or not, that share `name`'s stem, the nearest to the job first.
List copies_of(const Process *process, const char *name);

// The site-packages folders that the process can see.
List sites_around(const Process *process);

// A CudaUser for each package there that is a framework or needs cuDNN.
List users_around(const Process *process);

// Only the frameworks, for which no other package is read.
List frameworks_around(const Process *process);
// The users, other than `user` itself, that use this major of cuDNN.
List neighbours_of(const Process *process, const CudaUser *user, int major);

// A PackageRecord, without its manager, for each package there that has to do with CUDA. It only
// lists folders, so a healthy job may call it.
List related_packages(const Process *process);

// The package that a library's file belongs to, or NULL.
const Package *owner_of(const Process *process, const Library *library);
