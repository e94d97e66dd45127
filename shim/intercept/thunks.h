// The fixed pool of thunks that watched calls pass through, and what each has seen.
#pragma once

#include "diagnose/record/call.h"
#include "shim/intercept/image.h"
#include "shim/intercept/layout.h"

#include <stdatomic.h>

// A result that has been logged for a caller. Read without a lock.
typedef struct Seen {
    _Atomic uintptr_t start, size;
    const Call *_Atomic call;
    atomic_int result;
} Seen;

enum { MOST_SEEN = 6 };

#define PEEK(atomic) atomic_load_explicit(&(atomic), memory_order_relaxed)

typedef struct Binding {
    _Alignas(1 << BINDING_SHIFT) _Atomic uintptr_t target;
    uintptr_t *slot; // NULL for the thunk that everyone shares
    uintptr_t stack_words;
    _Atomic uintptr_t routine; // the target, once seen[0] is a success that needs only counting
    unsigned char counter;     // a Counter
    bool timed;                // so no call of it is routine
    bool inspected;            // its arguments matter on every call
    bool lazy;
    bool in_use;
    atomic_uint seen_count;
    const Function *function;
    const Object *owner; // of the slot
    _Alignas(32) Seen seen[MOST_SEEN];
} Binding;

// What the assembly leaves on the stack for thunk_returned.
typedef struct Frame {
    Binding *binding;
    uintptr_t target;
    uintptr_t arguments[5]; // set only if the function has none on the stack
    long long started;      // by thunk_clock, if the call is timed
    uintptr_t frame_pointer, return_address;
} Frame;

// The latest cuDNN work, if that failed. While it is set, no call is routine.
extern const Call *_Atomic failed_work;

// Whoever uses thunks defines this. The assembly calls it for a result that is not routine, and
// returns what it returns.
uintptr_t thunk_returned(const Frame *frame, uintptr_t value);

// And this, which the assembly calls before a timed call.
long long thunk_clock(void);

// Under the lock. Both return the address to use, which is the target itself once the pool has
// run out. A slot's own thunk knows its caller even through a tail call; an address that the
// program can see is shared, so that pointers still compare equal. With `again` the slot may
// have a thunk already, which it keeps, since a call may be inside it.
uintptr_t thunk_for_slot(const Function *function, uintptr_t *slot, const Object *owner, bool lazy,
                         bool again);
uintptr_t thunk_for_target(const Function *function, uintptr_t target);

// The same for a target that is another preload's stand-in for the function.
uintptr_t thunk_for_interposer(const Function *function, uintptr_t target);

// Under the lock: frees the thunks whose slot or target was in an unloaded object.
void thunks_release(Range range);
void thunk_remember(Binding *binding, Range callers, const Call *call);

// These take no lock.
uintptr_t thunk_address(const Binding *binding);
Binding *thunk_binding(uintptr_t address); // NULL if it is not a thunk's
void thunks_forget_calls(void);

// What has been logged for this caller and result, or NULL.
const Seen *thunk_recall(const Frame *frame, int result);
