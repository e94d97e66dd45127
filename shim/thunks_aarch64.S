#include "shim/assembly.inc"
#include "shim/layout.h"

#if defined(__aarch64__)
    .text

// Each thunk passes its own number on.
    .hidden thunks
    begin thunks
    .set number, 0
    .rept THUNK_COUNT
    .if number
    LANDING_PAD
    .endif
    mov x9, number
    b forward
    .balign THUNK_SIZE
    .set number, number + 1
    .endr
    end thunks

// Builds a Frame, calls the target with the same arguments, and lets thunk_returned see the result.
    .type forward, %function
forward:
    .cfi_startproc
    enter_frame
    adrp x10, bindings
    add x10, x10, :lo12:bindings
    add x9, x10, x9, lsl BINDING_SHIFT
    ldr x17, [x9, BINDING_TARGET]
    stp x9, x17, [sp, -64]!
    stp x0, x1, [sp, 16]
    stp x2, x3, [sp, 32]
    str x4, [sp, 48]
    ldr x10, [x9, BINDING_STACK_WORDS]
    cbz x10, 2f
1:  add x11, x29, x10, lsl 3
    ldp x12, x13, [x11]
    stp x12, x13, [sp, -16]!
    subs x10, x10, 2
    b.ne 1b
2:  ldr x16, [x9, BINDING_SLOT] // the lazy resolver finds its symbol by this
    blr x17
    mov x1, x0
    sub x0, x29, 64
    bl thunk_returned
    leave_frame
    ret
    end forward

    .hidden call_on_stack
    begin call_on_stack
    enter_frame
    mov sp, x1
    blr x0
    leave_frame
    ret
    end call_on_stack
#endif
