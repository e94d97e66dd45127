// The stubs of the JUMPING hooks, for aarch64.
#include "shim/intercept/assembly.inc"

#if defined(__aarch64__)
// ld.so takes the caller from the return address, so a hook must leave by a jump. Its C half gets
// three arguments and the caller, and returns an Answer: where to jump, or else what to return.
.macro JUMPING name
    begin \name
    enter_frame
    stp x0, x1, [sp, -32]!
    str x2, [sp, 16]
    mov x3, x30
    bl hook_\name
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

.macro PLAIN name
.endm

    .text
#define HOOK(name, kind, home) kind name
#include "shim/intercept/hooked.inc"
#endif
