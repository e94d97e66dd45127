// Writes a Start as strings that each end in NUL: obstacle, folder, program, and then variables.
#include "diagnose/record/start.h"

#include "base/file.h"
#include "base/strings.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

// The rest of the environment may hold secrets.
#define KEPT_VARIABLES                                                                             \
    "LD_LIBRARY_PATH=* LD_PRELOAD=* CONDA_PREFIX=* VIRTUAL_ENV=* PYTHONPATH=* HOME=* CUDA_HOME=* " \
    "CUDA_PATH=* CUDA_ROOT=* CUDNN_PATH=* CUDNN_HOME=* CUDNN_ROOT=* CUDNNWATCH_IGNORE=* "          \
    "CUDNNWATCH_BUILT_WITH=*"

enum { MOST_STRINGS = 20, LONGEST_NOTE = 1 << 20 };

static bool has_relative_folder(const char *folders)
{
    for (const char *at = folders; *at; at++)
        if ((at == folders || at[-1] == ':') && *at != '/' && *at != ':')
            return true;
    return false;
}

// No pid is part of it: posix_spawn's caller does not know that in time, and the same file on the
// same path starts or fails alike.
static SpoolPath path_of(const char *spool, const Start *start)
{
    const char *folders = env_value(start->environment, "LD_LIBRARY_PATH");
    struct stat status = {0};
    system_stat(start->program, &status);
    uint64_t identity[] = {0,
                           status.st_dev,
                           status.st_ino,
                           (uint64_t)status.st_mtim.tv_sec,
                           (uint64_t)status.st_mtim.tv_nsec,
                           start->obstacle};
    if (folders && has_relative_folder(folders) && system_stat(".", &status))
        *identity = status.st_ino;
    uint64_t key = spool_key(0, identity, sizeof identity);
    return spool_path(spool, "start", folders ? spool_key(key, folders, strlen(folders)) : key);
}

static struct iovec string_part(const char *string)
{
    return (struct iovec){(void *)string, strlen(string) + 1};
}

// The stack may be small, so the folder gets little room unless it needs more.
static void write_note(int descriptor, const Start *start, size_t room)
{
    const char obstacle[] = {(char)('0' + start->obstacle), '\0'};
    char folder[room];
    bool known = syscall(SYS_getcwd, folder, room) > 0;
    if (!known && room < PATH_MAX) {
        write_note(descriptor, start, PATH_MAX);
        return;
    }
    struct iovec parts[MOST_STRINGS] = {string_part(obstacle), string_part(known ? folder : "/"),
                                        string_part(start->program)};
    size_t count = 3;
    for (Environment entry = start->environment; entry && *entry && count < MOST_STRINGS; entry++)
        if (is_one_of(*entry, KEPT_VARIABLES))
            parts[count++] = string_part(*entry);
    // A write is cut short at the limit on file size, but with no room at all it raises SIGXFSZ.
    struct rlimit limit;
    if (syscall(SYS_prlimit64, 0L, RLIMIT_FSIZE, NULL, &limit) == 0 && limit.rlim_cur > 0)
        syscall(SYS_writev, descriptor, parts, count);
}

bool start_post(const char *spool, const Start *start)
{
    int descriptor = system_open(path_of(spool, start).text, O_WRONLY | O_CREAT | O_EXCL);
    if (descriptor < 0) {
        if (errno != EEXIST && start->obstacle >= OBSTACLE_UNREADABLE)
            spool_tell_loss(spool, start->program);
        return false;
    }
    write_note(descriptor, start, 256);
    system_close(descriptor);
    return true;
}

void start_clear(const char *spool, const Start *start)
{
    syscall(SYS_unlinkat, AT_FDCWD, path_of(spool, start).text, 0L);
}

void start_mark_seen(const char *spool)
{
    syscall(SYS_mknodat, AT_FDCWD, spool_path(spool, "seen", 0).text, S_IFREG | 0666, 0L);
}

bool start_was_seen(const char *spool)
{
    return file_exists(spool_path(spool, "seen", 0).text);
}

List starts_read(Arena *arena, const char *spool)
{
    List starts = {0};
    EACH (char, path, folder_list(arena, spool, "start-", NO_DEADLINE)) {
        size_t length = 0;
        const char *note = file_head(arena, path, LONGEST_NOTE, &length);
        List strings = {0};
        for (size_t at = 0; at < length; at += strlen(note + at) + 1)
            list_add(arena, &strings, note + at);
        if (strings.count < 3 || *note < '0' || *note >= '0' + OBSTACLE_COUNT)
            continue;
        Start start = {strings.items[2], (Obstacle)(*note - '0'), (Environment)strings.items + 3,
                       strings.items[1]};
        list_add(arena, &starts, CLONE(arena, start));
    }
    return starts;
}
