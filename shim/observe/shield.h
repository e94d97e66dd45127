// A job that has finished would be gone by now, were it not waiting for the smoke test. The shield
// keeps signals and timers that come in that time from changing its status or its output.
#pragma once

#include <stdbool.h>

void shield_raise(void);
void shield_lower(void);

// Whether a signal has come that is not a timer's, and so asks for the wait to end.
bool shield_was_hit(void);
