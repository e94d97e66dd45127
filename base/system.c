// Makes system calls without libc's wrappers.
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void *system_map(size_t size)
{
    long address =
        syscall(SYS_mmap, 0L, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1L, 0L);
    return address == -1 ? NULL : (void *)address;
}

void system_unmap(void *memory, size_t size)
{
    syscall(SYS_munmap, memory, size);
}

int system_open(const char *path, int flags)
{
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY,
                        0666);
}

void system_close(int descriptor)
{
    syscall(SYS_close, descriptor);
}

bool system_stat(const char *path, struct stat *status)
{
    return syscall(SYS_newfstatat, AT_FDCWD, path, status, 0) == 0;
}

bool system_stat_open(int descriptor, struct stat *status)
{
    return syscall(SYS_fstat, descriptor, status) == 0;
}

ssize_t system_read_at(int descriptor, void *buffer, size_t size, size_t offset)
{
    return syscall(SYS_pread64, descriptor, buffer, size, offset);
}

bool system_write(int descriptor, const char *data, size_t size)
{
    while (size > 0) {
        long written = syscall(SYS_write, descriptor, data, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        data += written;
        size -= (size_t)written;
    }
    return true;
}

int system_pid(void)
{
    return (int)syscall(SYS_getpid);
}

double system_uptime(void)
{
    struct timespec now = {0};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

long long system_microseconds(void)
{
    struct timespec now = {0};
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

void system_sleep(long milliseconds)
{
    struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    syscall(SYS_nanosleep, &pause, NULL);
}

double stopwatch_read(Stopwatch *stopwatch)
{
    const double longest_step = 0.25;
    double now = system_uptime();
    double step = stopwatch->last_read > 0 ? now - stopwatch->last_read : 0;
    stopwatch->last_read = now;
    return stopwatch->seconds += step < longest_step ? step : longest_step;
}
