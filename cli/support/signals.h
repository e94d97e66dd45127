// Naming signals, and ending by one.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

// "SIGSEGV", or "signal 40".
const char *signal_name(Arena *arena, int number);

// Whether a program brings it on itself.
bool signal_is_crash(int number);

// Whether Ctrl-C or its like has come, and is blocked.
bool is_asked_to_end(void);
void forbid_core_dump(void);

// Ends this process by the signal, so that its parent sees what it would have seen of the command.
_Noreturn void die_by_signal(int number);
