#if defined(__x86_64__)
#include "shim/layout.h"

#include <cet.h>

.macro begin name
    .globl \name
    .type \name, @function
    .balign 16
\name:
    .cfi_startproc
    endbr64
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

// ld.so takes the caller from the return address, so a hook must leave by a jump. Its C half gets
// three arguments and the caller, and returns an Answer: where to jump, or else what to return.
.macro hook name, half
    begin \name
    sub $24, %rsp
    .cfi_adjust_cfa_offset 24
    mov %rdi, (%rsp)
    mov %rsi, 8(%rsp)
    mov %rdx, 16(%rsp)
    mov 24(%rsp), %rcx
    call \half
    mov %rax, %r11
    mov %rdx, %rax
    mov (%rsp), %rdi
    mov 8(%rsp), %rsi
    mov 16(%rsp), %rdx
    add $24, %rsp
    .cfi_adjust_cfa_offset -24
    test %r11, %r11
    jz 1f
    jmp *%r11
1:  ret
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
    endbr64
    .endif
    mov $(number << BINDING_SHIFT), %r11d
    jmp forward
    .balign THUNK_SIZE, 0xcc
    .set number, number + 1
    .endr
    end thunks

// Builds a Frame, calls the target with the same arguments, and lets thunk_returned see the result.
    .type forward, @function
forward:
    .cfi_startproc
    push %rbp
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbp, 0
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    lea bindings(%rip), %r10
    add %r10, %r11
    sub $64, %rsp
    mov %r11, (%rsp)
    mov BINDING_STACK_WORDS(%r11), %r10
    mov BINDING_TARGET(%r11), %r11
    mov %r11, 8(%rsp)
    mov %rdi, 16(%rsp)
    mov %rsi, 24(%rsp)
    mov %rdx, 32(%rsp)
    mov %rcx, 40(%rsp)
    mov %r8, 48(%rsp)
    test %r10, %r10
    jz 2f
1:  push 8(%rbp, %r10, 8)
    push (%rbp, %r10, 8)
    sub $2, %r10
    jnz 1b
2:  call *%r11
    lea -64(%rbp), %rdi
    mov %rax, %rsi
    call thunk_returned
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
    end forward

    .hidden call_on_stack
    begin call_on_stack
    push %rbp
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbp, 0
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rsi, %rsp
    call *%rdi
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
    end call_on_stack
#endif

    .section .note.GNU-stack, "", %progbits
