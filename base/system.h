// System calls made directly. libc's wrappers are cancellation points, and another preload may
// have replaced them with code that calls ld.so, which must not happen under the watcher's lock.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

// Zeroed read-write pages, or NULL.
void *system_map(size_t size);
void system_unmap(void *memory, size_t size);

// From here on, paths outside /proc are as a process with this root and current folder sees them.
// `root` is an open folder, or -1 for this process's own; `current` has to last, and may be NULL.
// False if the kernel can't keep links inside a root, as before Linux 5.6.
bool system_see_from(int root, const char *current);

// Opens with O_CLOEXEC, and without blocking on a FIFO or taking a terminal. -1 on failure.
int system_open(const char *path, int flags);
void system_close(int descriptor);
bool system_stat(const char *path, struct stat *status);
bool system_stat_open(int descriptor, struct stat *status);
// `path` is absolute, and has no link before its last component. The result is not terminated.
ssize_t system_read_link(const char *path, char *target, size_t size);
bool system_current_folder(char *folder, size_t size);
ssize_t system_read_at(int descriptor, void *buffer, size_t size, size_t offset);

// Writes everything or fails.
bool system_write(int descriptor, const char *data, size_t size);
int system_pid(void);

// Seconds on a clock that never steps, and microseconds since the epoch.
double system_uptime(void);
long long system_microseconds(void);
void system_sleep(long milliseconds);

// From now on system_uptime calls this, which has to be libc's own clock_gettime, or NULL.
typedef int ClockFunction(clockid_t clock, struct timespec *now);
void system_use_clock(ClockFunction *function);

// Counts only the time in which this process runs, not that for which Ctrl-Z or a scheduler has
// stopped it. It starts zeroed, at its first reading, and has to be read several times a second.
typedef struct Stopwatch {
    double seconds, last_read;
} Stopwatch;

double stopwatch_read(Stopwatch *stopwatch);
