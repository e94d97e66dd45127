// Looks at each program before it is started, notes that in the spools, and mends its environment.
#include "shim/observe/exec.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/record/start.h"
#include "shim/intercept/lock.h"
#include "shim/observe/inherit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/syscall.h>

static List spools;

// Where an environment is copied to, as a thread's stack may be small. After a vfork and an exec it
// is left in the parent, whose thread uses it again.
static THREAD_LOCAL struct {
    char *memory;
    size_t size;
} copy_room;

// The program, the vDSO, the watcher, libc and ld.so.
static bool needs_only_libc(void)
{
    size_t objects = 0;
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
        objects++;
    return objects <= 5 && getauxval(AT_SYSINFO_EHDR);
}

void exec_announce(const Settings *settings)
{
    Start own = {(const char *)getauxval(AT_EXECFN), OBSTACLE_NONE, environ};
    bool stands_for_command = same(path_name(program_invocation_name), "env");
    EACH (char, spool, settings->spools) {
        if (!own.program)
            return;
        // A program that needs only libc has a note only if it is the run's own command.
        bool seen = start_was_seen(spool);
        if (!seen || !needs_only_libc())
            start_clear(spool, &own);
        if (settings->level == LEVEL_OFF)
            start_post(spool, &(Start){own.program, OBSTACLE_TURNED_OFF});
        else if (!seen && !stands_for_command)
            start_mark_seen(spool);
    }
}

void exec_start_following(Arena *arena, const Settings *settings)
{
    if (settings->spools.count)
        inherit_start(arena, environ);
    spools = settings->spools;
}

static Obstacle obstacle_for(Executable executable)
{
    // A change of user or of root can put the library out of reach.
    bool unreadable = executable.obstacle == OBSTACLE_NONE &&
                      syscall(SYS_faccessat, AT_FDCWD, inherit_library(), R_OK) != 0;
    return unreadable ? OBSTACLE_UNREADABLE : executable.obstacle;
}

bool exec_can_follow_shell(void)
{
    if (!spools.count)
        return false;
    Start start = {"/bin/sh", obstacle_for(executable_examine("/bin/sh"))};
    EACH (char, spool, spools)
        if (start.obstacle)
            start_post(spool, &start);
    return !start.obstacle;
}

static void set_copy_room(size_t size)
{
    if (copy_room.memory)
        system_unmap(copy_room.memory, copy_room.size);
    copy_room.memory = size ? system_map(size) : NULL;
    copy_room.size = size;
}

static int call_inheriting(const Exec *exec, const Start *start, Executable executable)
{
    size_t size = inherit_room(exec->environment, executable);
    if (!size)
        return exec->call(exec, exec->environment);
    set_copy_room(size);
    if (copy_room.memory) {
        int error = exec->call(exec, inherit_into(exec->environment, executable, copy_room.memory));
        set_copy_room(0);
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
    executable.obstacle = obstacle_for(executable);
    Start start = {program, executable.obstacle, exec->environment};
    // A note costs more than all the rest, so there is none for a tool that can't lack CUDA.
    bool may_be_refused = executable.may_need_cuda && !exec->under &&
                          !env_value(exec->environment, "LD_TRACE_LOADED_OBJECTS");
    bool noted = executable.exists && (start.obstacle || may_be_refused);
    bool posted[MOST_SPOOLS] = {false};
    for (size_t i = 0; i < spools.count; i++)
        posted[i] = noted && start_post(spools.items[i], &start);
    errno = saved_errno;
    int error = call_inheriting(exec, &start, executable);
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
