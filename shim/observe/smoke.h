// When and how the watcher has the smoke test run. For use outside the lock.
#pragma once

#include <stdbool.h>

void smoke_after_failure(void);
// `torn_down` says that the program's exit handlers and destructors have run.
void smoke_at_exit(bool torn_down);
