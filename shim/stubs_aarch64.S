#if defined(__aarch64__)
#include "shim/layout.h"

#define LANDING_PAD hint 34 // bti c

.macro begin name
    .globl \name
    .type \name, %function
    .balign 16
\name:
    .cfi_startproc
    LANDING_PAD
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro enter_frame
    stp x29, x30, [sp, -16]!
    .cfi_adjust_cfa_offset 16
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    mov x29, sp
    .cfi_def_cfa_register x29
.endm

.macro leave_frame
    mov sp, x29
    ldp x29, x30, [sp], 16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
.endm

// ld.so takes the caller from the return address, so a hook must leave by a jump. Its C half gets
// three arguments and the caller, and returns an Answer: where to jump, or else what to return.
.macro hook name, half
    begin \name
    enter_frame
    stp x0, x1, [sp, -32]!
    str x2, [sp, 16]
    mov x3, x30
    bl \half
    mov x16, x0
    mov x17, x1
    ldp x0, x1, [sp]
    ldr x2, [sp, 16]
    leave_frame
    cbz x16, 1f
    br x16
1:  mov x0, x17
    ret
    end \name
.endm

    .text
#include "shim/stubs.h"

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

// GNU_PROPERTY_AARCH64_FEATURE_1_BTI
    .section .note.gnu.property, "a"
    .balign 8
    .long 4, 16, 5
    .asciz "GNU"
    .long 0xc0000000, 4, 1, 0
#elif defined(__x86_64__)
#include <cet.h>
#endif

    .section .note.GNU-stack, "", %progbits
