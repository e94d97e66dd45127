// Wraps a shell's command, since changing `environ` for the call would race with other threads.
#include "shim/observe/shell.h"

#include "base/strings.h"
#include "base/system.h"
#include "shim/observe/exec.h"
#include "shim/observe/inherit.h"

#include <errno.h>

// The kernel's limit on one argument.
enum { LONGEST_COMMAND = 128 * 1024 };

typedef struct Line {
    char *text;
    size_t length; // may pass the limit, and then the text is of no use
} Line;

static void put(Line *line, const char *string, size_t length)
{
    if (line->length + length < LONGEST_COMMAND)
        memcpy(line->text + line->length, string, length);
    line->length += length;
}

#define PUT(line, literal) put(line, literal, sizeof(literal) - 1)

static void put_quoted(Line *line, const char *string)
{
    PUT(line, " '");
    for (; *string; string++)
        *string == '\'' ? PUT(line, "'\\''") : put(line, string, 1);
    PUT(line, "'");
}

// Any other name would make `export` fail.
static bool is_plain_name(const char *entry)
{
    return entry[strspn(entry, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] == '=';
}

ShellCommand shell_command(const char *command)
{
    ShellCommand own = {command, 0};
    const Executable shell = {true};
    int saved_errno = errno;
    size_t room = command && exec_can_follow_shell() ? inherit_room(environ, shell) : 0;
    size_t size = LONGEST_COMMAND + room;
    Line line = {room ? system_map(size) : NULL, 0};
    errno = saved_errno;
    if (!line.text)
        return own;
    PUT(&line, "export");
    for (Environment entry = inherit_into(environ, shell, line.text + LONGEST_COMMAND); *entry;
         entry++)
        if (is_one_of(*entry, "LD_PRELOAD=* CUDNNWATCH_*") && is_plain_name(*entry))
            put_quoted(&line, *entry);
    PUT(&line, "; exec /bin/sh -c");
    put_quoted(&line, command);
    PUT(&line, " sh");
    if (line.length < LONGEST_COMMAND)
        return (ShellCommand){line.text, size};
    system_unmap(line.text, size);
    return own;
}

void shell_release(ShellCommand command)
{
    int saved_errno = errno;
    if (command.mapped)
        system_unmap((void *)command.text, command.mapped);
    errno = saved_errno;
}
