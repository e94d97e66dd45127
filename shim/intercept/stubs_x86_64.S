// The stubs of the JUMPING hooks, for x86-64.
#include "shim/intercept/assembly.inc"

#if defined(__x86_64__)
// ld.so takes the caller from the return address, so a hook must leave by a jump. Its C half gets
// three arguments and the caller, and returns an Answer: where to jump, or else what to return.
.macro JUMPING name
    begin \name
    sub $24, %rsp
    .cfi_adjust_cfa_offset 24
    mov %rdi, (%rsp)
    mov %rsi, 8(%rsp)
    mov %rdx, 16(%rsp)
    mov 24(%rsp), %rcx
    call hook_\name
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

.macro PLAIN name
.endm

    .text
#define HOOK(name, kind, home) kind name
#include "shim/intercept/hooked.inc"
#endif
