// system and popen, whose shell libc starts with `environ`, past every hook.
#pragma once

#include <stddef.h>

typedef struct ShellCommand {
    const char *text;
    size_t mapped; // bytes, or 0 if `text` is the program's own
} ShellCommand;

// Under `cudnnwatch run`, if `environ` has lost the watcher's variables: a command that exports
// them and runs `command` in a new shell. Otherwise `command` itself.
ShellCommand shell_command(const char *command);
void shell_release(ShellCommand command);
