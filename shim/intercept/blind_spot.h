// The first reason why GPU work may be missed in this process. For use under the lock.
#pragma once

// Later reasons are dropped. Allocates nothing.
void blind_spot_note(const char *reason, ...) __attribute__((format(printf, 1, 2)));

// NULL while there is none.
const char *blind_spot(void);
