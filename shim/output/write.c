// Writes to a descriptor, and takes back the signal that a failure raises.
#include "shim/output/write.h"

#include "base/system.h"

#include <errno.h>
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
