// Finds the command's own file, and the library beside it.
#include "cli/support/own_files.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "cli/support/executable.h"
#include "cli/support/status.h"

#include <errno.h>
#include <sys/auxv.h>

const char *command_own_path(Arena *arena)
{
    // Started as `ld.so cudnnwatch`, the kernel knows only of ld.so.
    if (getauxval(AT_BASE) && file_exists("/proc/self/exe"))
        return "/proc/self/exe";
    const char *located = executable_locate(arena, program_invocation_name);
    return located ? located : program_invocation_name;
}

const char *preload_find(Arena *arena)
{
    const char *folder = path_folder(arena, path_real(arena, command_own_path(arena)));
    EACH (char, place, split(arena, ". ../lib ../lib64 ../lib/*-linux-gnu", " "))
        EACH (char, path,
              folder_glob(arena, folder, path_join(arena, place, "libcudnnwatch.so"), NO_DEADLINE))
            return path_real(arena, path);
    fail("libcudnnwatch.so is neither in %s nor in the lib folder beside it", folder);
}
