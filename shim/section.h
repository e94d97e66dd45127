// The one way into the watcher's state. A section runs under the watcher's lock, on the watcher's
// own stack, with signals blocked and errno preserved. It never calls ld.so or the program.
#pragma once

#include <stdbool.h>

#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

typedef void Task(void *argument);

// Does nothing, and returns false, if the watcher has stopped, if this thread is in a section
// already, or in a child that bypassed fork's handlers.
bool section_run(Task *task, void *argument);

// The same, while ld.so's lock keeps the link map still. That takes a call to dlsym, which erases
// a pending dlerror and waits for other threads' constructors, so it is only for hooks whose
// function would do both anyway.
bool section_run_with_loader(Task *task, void *argument);

// A section without system calls, for the loads that have nothing to do with CUDA. It keeps the
// caller's stack and signals, runs no rules, and gives up if the lock is held. So the task must be
// short and shallow, and must not read or write a file.
bool section_try_briefly(Task *task, void *argument);

// Whether a section could run on this thread.
bool section_is_possible(void);

// For the child of a fork. Returns false if another thread was in a section, leaving it half done.
bool section_after_fork(void);
