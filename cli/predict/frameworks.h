// Predicts what an installed framework loads, with its plugins and extensions.
#pragma once

#include "cli/predict/predict.h"

typedef enum {
    USES_NO_CUDA, // as far as its files show
    IS_CPU_BUILD,
    USES_CUDA,
} Prospect;

// Its import, and its first work.
Prospect predict_framework(Process *process, const CudaUser *user);
// The extensions that are installed for it. Returns their packages' names.
List predict_extensions(Process *process, const CudaUser *user);
// What the frameworks that a program is linked to go on to open.
void predict_plugins(Process *process);
// For a package whose loads are not known: fails its need of cuDNN, if nothing here meets that.
void predict_unmet_need(Process *process, const CudaUser *user);
