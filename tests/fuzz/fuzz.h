// What the libFuzzer targets share.
#pragma once

#include "base/strings.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Writes the input to a file under the folder that run.sh made, and returns its path.
static inline const char *save(Arena *arena, const char *name, const uint8_t *data, size_t size)
{
    const char *path = format(arena, "%s/%s", getenv("FUZZ_FOLDER"), name);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
    return path;
}
