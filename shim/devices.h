// Which GPUs the program opens, and what it learns of them by its own calls.
#pragma once

#include "shim/thunks.h"

// After a successful call that selects, names or describes a GPU. Takes no lock.
void devices_observe(const Frame *frame);

// Inside a section: the GPU that this thread works on, and every Gpu that the process has opened.
Gpu devices_current(void);
List devices_opened(Arena *arena);
