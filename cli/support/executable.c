// Finds the file that a command runs.
#include "cli/support/executable.h"

#include "base/environment.h"
#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "loader/executable.h"

#include <limits.h>

const char *executable_locate(Arena *arena, const char *name)
{
    char found[PATH_MAX];
    return executable_search(env_value(environ, "PATH"), name, found) ? path_absolute(arena, found)
                                                                      : NULL;
}

const char *executable_interpreter(Arena *arena, const char *path)
{
    // The kernel follows four levels of scripts.
    for (int depth = 0; depth < 4; depth++) {
        const char *line = copy_until(arena, file_head(arena, path, 256, NULL), "\r\n");
        const char *next = NULL;
        if (starts_with(line, "#!"))
            EACH (char, word, split(arena, line + 2, " \t"))
                if (*word && *word != '-' && !contains(word, "=") &&
                    (!next || same(path_name(next), "env")))
                    next = executable_locate(arena, word);
        if (!next)
            break;
        path = next;
    }
    return path;
}
