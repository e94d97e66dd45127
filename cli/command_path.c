#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/preload.h"
#include "cli/status.h"

#include <stdio.h>

int command_path(Arena *arena, const Options *options)
{
    (void)options;
    const char *library = preload_find(arena);
    if (strpbrk(library, ": "))
        complain("LD_PRELOAD can't hold a path with a space or a colon; use `cudnnwatch run`");
    puts(library);
    return EXIT_WELL;
}
