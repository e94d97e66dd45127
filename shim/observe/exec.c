// Looks at each program before it is started, notes that in the spools, and mends its environment.
#include "shim/observe/exec.h"

#include "base/path.h"
#include "base/strings.h"
#include "diagnose/record/start.h"
#include "shim/observe/inherit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/syscall.h>

// The copy of an environment is made on the caller's stack.
enum { MOST_COPIED_BYTES = 128 * 1024 };

static List spools;

void exec_announce(const Settings *settings)
{
    Start own = {(const char *)getauxval(AT_EXECFN), OBSTACLE_NONE, environ};
    EACH (char, spool, settings->spools) {
        if (!own.program)
            return;
        start_clear(spool, &own);
        if (settings->level == LEVEL_OFF)
            start_post(spool, &(Start){own.program, OBSTACLE_TURNED_OFF});
        else if (!same(path_name(program_invocation_name),
                       "env")) // which only stands for its command
            start_mark_seen(spool);
    }
}

void exec_start_following(Arena *arena, const Settings *settings)
{
    if (settings->spools.count)
        inherit_start(arena, environ);
    spools = settings->spools;
}

bool exec_is_following(void)
{
    return spools.count;
}

static Obstacle obstacle_for(Executable executable)
{
    // A change of user or of root can put the library out of reach.
    bool unreadable = executable.obstacle == OBSTACLE_NONE &&
                      syscall(SYS_faccessat, AT_FDCWD, inherit_library(), R_OK) != 0;
    return unreadable ? OBSTACLE_UNREADABLE : executable.obstacle;
}

static int call_inheriting(const Exec *exec, const Start *start)
{
    Room room = inherit_room(exec->environment, start->obstacle);
    if (!room.entries)
        return exec->call(exec, exec->environment);
    if (room.entries * sizeof(char *) + room.bytes <= MOST_COPIED_BYTES) {
        char *entries[room.entries];
        char bytes[room.bytes];
        int error =
            exec->call(exec, inherit_into(exec->environment, start->obstacle, entries, bytes));
        if (error != E2BIG)
            return error;
    }
    EACH (char, spool, spools)
        spool_tell_loss(spool, start->program);
    return exec->call(exec, exec->environment);
}

static int follow(const Exec *exec, const char *program, int saved_errno)
{
    Executable executable = executable_examine(program);
    Start start = {program, obstacle_for(executable), exec->environment};
    // A note costs more than all the rest, so there is none for a tool that can't lack CUDA.
    bool noted =
        executable.exists && (start.obstacle || (executable.may_need_cuda && !exec->under));
    bool posted[MOST_SPOOLS];
    for (size_t i = 0; i < spools.count; i++)
        posted[i] = noted && start_post(spools.items[i], &start);
    errno = saved_errno;
    int error = call_inheriting(exec, &start);
    for (size_t i = 0; error && i < spools.count; i++)
        if (posted[i])
            start_clear(spools.items[i], &start);
    return error;
}

int exec_follow(const Exec *exec)
{
    if (!spools.count || !exec->file || strlen(exec->file) >= PATH_MAX)
        return exec->call(exec, exec->environment);
    int saved_errno = errno;
    const char *folders = exec->searches ? env_value(environ, "PATH") : "";
    char path[executable_search_room(folders, exec->file) + sizeof "/proc/self/fd/2147483647/"];
    if (exec->under && *exec->under != AT_FDCWD && *exec->file != '/')
        snprintf(path, sizeof path, "/proc/self/fd/%d%s%s", *exec->under, *exec->file ? "/" : "",
                 exec->file);
    else if (!exec->searches)
        return follow(exec, exec->file, saved_errno);
    else if (!executable_search(folders, exec->file, path))
        *path = '\0';
    return follow(exec, path, saved_errno);
}
