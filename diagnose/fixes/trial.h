// Tries a change to the loader's path on the loader model, before it is offered as a fix.
#pragma once

#include "diagnose/process/process.h"

// `requester` is to get `copy` when it asks for `name`.
typedef struct DesiredBinding {
    const Object *requester;
    const char *name;
    const Copy *copy;
    const char *loser; // the file that it gets now, or NULL
} DesiredBinding;

// The process, started again with another LD_LIBRARY_PATH.
typedef struct Trial {
    const Process *process;
    Loader loader;
    List others;     // the loaded Objects that are not CUDA's, and so stay as they are
    const char *gap; // a CUDA library that the last attempt could not find
} Trial;

Trial trial_with_path(const Process *process, const char *library_path);

// Whether that file wins, with all that it needs, and with cuDNN's parts of its own release.
bool trial_binds(Trial *trial, const DesiredBinding *binding);

// The same for each of them, and without a stub coming to be the driver.
bool trial_binds_all(Trial *trial, List bindings);

// Whether the libraries that came from `folder`, but for those of `family`, are still found.
bool trial_can_spare(Trial *trial, const char *folder, const Family *family);
