// A preload that fails the FAIL_AT'th use of one system call through syscall(), which is how the
// watcher makes them and the job does not. It creates the file `fired` when it does.
#include "../standins/prelude.h"
#include "../standins/standin.h"

#include <stdarg.h>
#include <sys/syscall.h>

static long (*real)(long, ...);

static long chosen(void)
{
    const char *name = getenv("FAIL_CALL");
    if (!name)
        return -1;
    return strcmp(name, "mmap") == 0       ? SYS_mmap
           : strcmp(name, "write") == 0    ? SYS_write
           : strcmp(name, "openat") == 0   ? SYS_openat
           : strcmp(name, "mprotect") == 0 ? SYS_mprotect
                                           : SYS_pread64;
}

long syscall(long number, ...)
{
    static long seen;
    long words[6];
    va_list arguments;
    va_start(arguments, number);
    for (int i = 0; i < 6; i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);
    if (number == chosen() && ++seen == setting("FAIL_AT", 0)) {
        close(open("fired", O_CREAT | O_WRONLY, 0600));
        errno = number == SYS_mmap ? ENOMEM : EIO;
        return -1;
    }
    if (!real)
        real = dlsym(RTLD_NEXT, "syscall");
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
