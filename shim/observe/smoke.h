// When the smoke test is due, and whether this process waits for it or leaves it to `run`.
#pragma once

#include <stdbool.h>

// These two are for use outside the lock.
void smoke_after_failure(void);

// `torn_down` says that the program's exit handlers and destructors have run.
void smoke_at_exit(bool torn_down);

// Under the lock: tells the run around this process, if any, what to test once the job has gone.
// Returns whether there is one. A worker may end without another hook, so this can't wait for exit.
bool smoke_leave_to_run(void);
