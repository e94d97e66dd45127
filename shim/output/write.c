// Writes to a descriptor, and takes back the signal that a failure raises.
#include "shim/output/write.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

bool write_unsignalled(int descriptor, const char *data, size_t size)
{
    uint64_t pending = 0;
    syscall(SYS_rt_sigpending, &pending, sizeof pending);
    if (system_write(descriptor, data, size))
        return true;
    int error = errno;
    uint64_t raised = error == EPIPE   ? 1U << (SIGPIPE - 1)
                      : error == EFBIG ? 1U << (SIGXFSZ - 1)
                                       : 0;
    static const struct timespec at_once = {0};
    if (raised & ~pending)
        syscall(SYS_rt_sigtimedwait, &raised, NULL, &at_once, sizeof raised);
    errno = error;
    return false;
}

bool write_whole_file(const char *path, Text text)
{
    const char *draft = format(text.arena, "%s/.%s-%d", path_folder(text.arena, path),
                               path_name(path), system_pid());
    int descriptor = system_open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (descriptor < 0)
        return false;
    bool written = write_unsignalled(descriptor, text.data, text.length);
    system_close(descriptor);
    return written && syscall(SYS_renameat, AT_FDCWD, draft, AT_FDCWD, path) == 0;
}
