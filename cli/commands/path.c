// `cudnnwatch path`: prints where the library is.
#include "base/strings.h"
#include "cli/commands/command.h"
#include "cli/support/own_files.h"
#include "cli/support/status.h"

#include <stdio.h>

static int run(Arena *arena, const Options *options)
{
    (void)options;
    const char *library = preload_find(arena);
    if (strpbrk(library, ": "))
        complain("LD_PRELOAD can't hold a path with a space or a colon; use `cudnnwatch run`");
    puts(library);
    return EXIT_WELL;
}

const Command path_command = {
    .syntax.name = "path",
    .syntax.usage = "cudnnwatch path\n"
                    "Prints where libcudnnwatch.so is.\n",
    .syntax.examples = "  LD_PRELOAD=$(cudnnwatch path) python train.py\n",
    .run = run,
};
