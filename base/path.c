// Takes file names apart, and puts them together.
#include "base/path.h"

#include "base/strings.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return copy(arena, ".");
    return copy_span(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

char *path_join(Arena *arena, const char *folder, const char *name)
{
    size_t length = strlen(folder) - ends_with(folder, "/");
    size_t rest = strlen(name) + 1;
    char *path = memcpy(arena_alloc(arena, length + 1 + rest), folder, length);
    path[length] = '/';
    memcpy(path + length + 1, name, rest);
    return path;
}

char *path_absolute(Arena *arena, const char *path)
{
    char current[PATH_MAX];
    if (*path == '/' || syscall(SYS_getcwd, current, sizeof current) <= 0)
        return copy(arena, path);
    return path_join(arena, current, path);
}

char *path_real(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? copy(arena, real) : path_absolute(arena, path);
}
