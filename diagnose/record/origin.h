// Where libraries come from, so that those which came together can share one line.
#pragma once

#include "base/list.h"

// The driver, cudart, cuDNN's front and TensorRT, whose versions people ask for.
bool is_principal_library(const char *path);

// The site-packages folder, conda prefix, toolkit or other folder that a library is installed in.
const char *origin_of(Arena *arena, const char *path);

// That of most of these paths, the driver's apart; of two, the earlier. NULL if there is none.
const char *usual_origin(Arena *arena, List paths);

// Whether a library has to be named, where `usual` is the origin of its siblings.
bool needs_own_line(Arena *arena, const char *path, const char *usual);

// "and 19 more CUDA files, all from this environment's wheels (`hint` lists them)"
const char *others_line(Arena *arena, size_t count, const char *usual, const char *hint);
