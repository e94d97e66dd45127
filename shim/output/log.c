// Appends lines to this process's log, which it opens anew for each.
#include "shim/output/log.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"
#include "diagnose/record/event.h"
#include "shim/intercept/lock.h"
#include "shim/output/console.h"
#include "shim/output/write.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static const Settings *settings;

static struct {
    const char *stem; // its path without the ending
    const char *path;
    struct stat identity;
    bool failed;
} file;

void log_start(const Settings *given)
{
    settings = given;
    memset(&file, 0, sizeof file);
}

void log_mark_incomplete(void)
{
    char path[PATH_MAX];
    if (file.failed || !settings || !settings->folder)
        return;
    file.failed = true;
    if (file.stem)
        snprintf(path, sizeof path, "%s" INCOMPLETE_LOG, file.stem);
    else
        snprintf(path, sizeof path, "%s/%.100s-%d" INCOMPLETE_LOG, settings->folder,
                 settings->run && !contains(settings->run, "/") ? settings->run : "log",
                 watched_pid());
    // Neither needs a descriptor or a free block.
    if (!file.path || syscall(SYS_renameat, AT_FDCWD, file.path, AT_FDCWD, path) != 0)
        syscall(SYS_mknodat, AT_FDCWD, path, S_IFREG | 0666, 0L);
}

static int create(void)
{
    Arena *keep = &keep_arena;
    file.stem = path_join(keep, settings->folder, log_name(keep, settings->run, watched_pid()));
    const char *path = format(keep, "%s.jsonl", file.stem);
    errno = folder_make(&scratch_arena, settings->folder);
    int descriptor = errno ? -1 : system_open(path, O_WRONLY | O_CREAT | O_EXCL | O_NOFOLLOW);
    if (descriptor >= 0 && system_stat_open(descriptor, &file.identity))
        file.path = path;
    return descriptor;
}

// No descriptor is kept: the program may close it, and reuse the number for a file of its own.
static int reopen(void)
{
    struct stat status;
    int descriptor = system_open(file.path, O_WRONLY | O_APPEND | O_NOFOLLOW);
    if (descriptor < 0 ||
        (system_stat_open(descriptor, &status) && status.st_ino == file.identity.st_ino &&
         status.st_dev == file.identity.st_dev))
        return descriptor;
    system_close(descriptor);
    errno = ESTALE;
    return -1;
}

// strerror may load a translation, and so call ld.so.
static const char *reason(int error)
{
    switch (error) {
    case EACCES:
    case EPERM:
    case EROFS:
        return "no permission to write there";
    case ENOSPC:
    case EDQUOT:
        return "the disk is full";
    case EFBIG:
        return "the limit on file size was reached";
    case EMFILE:
    case ENFILE:
        return "too many files are open";
    case ENOTDIR:
        return "that is not a folder";
    default:
        return format(&scratch_arena, "errno %d", error);
    }
}

void log_append(Text line)
{
    if (!settings->folder || file.failed)
        return;
    event_end(&line);
    int descriptor = file.path ? reopen() : create();
    bool written = descriptor >= 0 && write_unsignalled(descriptor, line.data, line.length);
    int error = errno;
    if (descriptor >= 0)
        system_close(descriptor);
    if (written)
        return;
    log_mark_incomplete();
    console_say(LEVEL_PROBLEMS, "can't write a log in %s (CUDNNWATCH_DIR): %s", settings->folder,
                reason(error));
}
