#include "shim/assembly.inc"
#include "shim/layout.h"

#if defined(__x86_64__)
    .text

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
