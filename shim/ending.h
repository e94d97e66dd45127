// The end of the process: the last findings, the smoke test and the summary.
#pragma once

// An on_exit handler.
void ending_at_exit(int status, void *unused);

// Safe in a signal handler and with a corrupt heap, which is where abort is often called.
void ending_at_abort(void);
