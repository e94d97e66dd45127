// The end of the process: the last findings, the smoke test and the summary.
#pragma once

// On the main thread, arranges for the smoke test to run before any exit handler or destructor:
// exit destroys its own thread's locals first. Takes ld.so's lock.
void ending_prepare(void);

// An on_exit handler, which runs last.
void ending_at_exit(int status, void *unused);

// Safe in a signal handler and with a corrupt heap, which is where abort is often called.
void ending_at_abort(void);
