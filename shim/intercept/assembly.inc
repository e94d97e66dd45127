// What the assembly files share: landing pads, frames, and the notes that each object needs.
#if defined(__x86_64__)
#include <cet.h>
#define LANDING_PAD endbr64
#else
#define LANDING_PAD hint 34 // bti c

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

// GNU_PROPERTY_AARCH64_FEATURE_1_BTI
    .section .note.gnu.property, "a"
    .balign 8
    .long 4, 16, 5
    .asciz "GNU"
    .long 0xc0000000, 4, 1, 0
#endif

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

    .section .note.GNU-stack, "", %progbits
