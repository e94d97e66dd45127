// Takes a process's line in /proc/PID/stat apart.
#include "cli/support/proc.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

bool living_read(Arena *arena, const char *folder, Living *living)
{
    enum { STATE = 1, PARENT = 2, THREADS = 18, STARTED = 20, MEMORY = 21, ENVIRONMENT_END = 49 };
    char *line = file_head(arena, path_join(arena, folder, "stat"), 1024, NULL);
    char *rest = line ? strrchr(line, ')') : NULL;
    List fields = split(arena, rest, " ");
    if (!rest || fields.count <= MEMORY)
        return false;
    *rest = '\0';
    *living = (Living){folder, after(line, "("), atoi(line), atoi(fields.items[PARENT]),
                       atoll(fields.items[STARTED])};
    // The kernel shows the same zero for a process that this user may not look into.
    living->in_exec = fields.count > ENVIRONMENT_END && same(fields.items[ENVIRONMENT_END], "0") &&
                      !same(fields.items[MEMORY], "0") &&
                      file_exists(path_join(arena, folder, "exe"));
    // A zombie with threads is a process whose first thread has left.
    return !is_one_of(fields.items[STATE], "Z X") || atoi(fields.items[THREADS]) > 1;
}

List all_living(Arena *arena)
{
    List all = {0};
    Living living;
    EACH (char, folder, folder_list(arena, "/proc", "", NO_DEADLINE))
        if (is_digit(*path_name(folder)) && living_read(arena, folder, &living))
            list_add(arena, &all, CLONE(arena, living));
    return all;
}

long long living_since(const Living *living)
{
    struct timespec up = {0};
    clock_gettime(CLOCK_BOOTTIME, &up);
    long long booted = system_microseconds() - up.tv_sec * 1000000LL - up.tv_nsec / 1000;
    return booted + living->started * 1000000 / sysconf(_SC_CLK_TCK);
}
