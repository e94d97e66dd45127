// Prints on stderr, as long as that is still stderr and someone reads it.
#include "shim/output/console.h"

#include "base/escape.h"
#include "base/strings.h"
#include "shim/intercept/lock.h"
#include "shim/output/write.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static const Settings *settings;
static bool open_at_start;
static bool stalled, muted;

// dup2 clears close-on-exec, so with that flag descriptor 2 is a file that the program opened
// after closing stderr, not a redirection.
static bool is_stderr(void)
{
    return syscall(SYS_fcntl, STDERR_FILENO, F_GETFD) == 0;
}

void console_start(const Settings *given)
{
    settings = given;
    open_at_start = is_stderr();
}

void console_mute(bool mute)
{
    muted = mute;
}

bool console_shows(Level level)
{
    return settings->level >= level;
}

// A reader that has stalled costs the job one second, once, and then only the watcher's lines.
static bool is_ready(void)
{
    struct pollfd wanted = {STDERR_FILENO, POLLOUT, 0};
    struct timespec patience = {stalled ? 0 : 1, 0};
    stalled = syscall(SYS_ppoll, &wanted, 1L, &patience, NULL, 0L) == 0;
    return !stalled;
}

static void put(Level level, const char *data, size_t size)
{
    if (settings->level < level || muted || !open_at_start || !is_stderr())
        return;
    while (size > 0 && is_ready()) {
        size_t piece = size < PIPE_BUF ? size : PIPE_BUF;
        if (!write_unsignalled(STDERR_FILENO, data, piece))
            return;
        data += piece;
        size -= piece;
    }
}

void console_lines(Level level, List lines)
{
    Text text = {.arena = &scratch_arena};
    EACH (char, line, lines)
        text_format(&text, "cudnnwatch[%d] %s\n", watched_pid(), line);
    put(level, text.data, text.length);
}

void console_say(Level level, const char *pattern, ...)
{
    if (settings->level < level)
        return;
    Arena *arena = &scratch_arena;
    va_list arguments;
    va_start(arguments, pattern);
    const char *line = format_list(arena, pattern, arguments);
    va_end(arguments);
    console_lines(level, list_of(arena, for_terminal(arena, line)));
}

void console_say_plainly(const char *line)
{
    char text[160];
    snprintf(text, sizeof text, "cudnnwatch[%d] %s\n", watched_pid(), line);
    put(LEVEL_PROBLEMS, text, strlen(text));
}

bool console_has_colour(void)
{
    struct termios terminal;
    return settings->colour && syscall(SYS_ioctl, STDERR_FILENO, TCGETS, &terminal) == 0;
}
