// The dlopens whose outcome is not yet known, posted where any thread can see them. The thread that
// made one may never reach another hook.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Thread-local storage comes out of every thread's stack, so a name is kept only if it is short.
typedef struct Request {
    uintptr_t caller;
    int flags;
    char name[372];
} Request;

// These two take no lock. A thread has one request posted at most; posting fails if there is no
// room.
bool unsettled_post(const Request *request);
void unsettled_withdraw(void);

// Under the lock: takes down every request, and hands each to `judge`.
void unsettled_take_all(void (*judge)(const Request *request));

// For the child of a fork.
void unsettled_forget(void);
