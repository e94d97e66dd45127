// Extensions that are compiled against a framework, and work only with that build of it.
#pragma once

#include "diagnose/process/process.h"

// One of the process's files of the framework that `extension` is linked to, or NULL.
const Object *host_of_extension(const Process *process, const Object *extension);

// Records an extension that `error` shows to lack a symbol or a file of a framework that is in the
// process. `request` is what was passed to dlopen, or NULL. Returns whether it does.
bool extensions_add_failed(Process *process, const char *request, const char *error);
// The same from its file, as if it were opened now. It is not recorded; without a fault it is
// zeroed.
StaleExtension extension_predict(const Process *process, const Object *extension);
// One that the program gave up right after loading, and that says it is for another CUDA than its
// framework; zeroed if there is none. PyTorch's companions check that in Python.
StaleExtension extension_for_other_cuda(const Process *process);
