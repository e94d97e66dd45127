// The functions of libc that the library stands in front of, one row each. The hooks themselves
// are in shim/hooks.c and shim/exec_hooks.c.
//
// A JUMPING hook is a stub that leaves by a jump, so that the real function sees the real caller;
// its C half is hook_NAME. A PLAIN one is an ordinary function. Before glibc 2.34 some are in libdl.
HOOK(dlopen, JUMPING, IN_LIBDL)
HOOK(dlmopen, JUMPING, IN_LIBDL)
HOOK(dlsym, JUMPING, IN_LIBDL)
HOOK(dlvsym, JUMPING, IN_LIBDL)
HOOK(dlerror, PLAIN, IN_LIBDL)
HOOK(dlclose, PLAIN, IN_LIBDL)
HOOK(dladdr, PLAIN, IN_LIBDL)
HOOK(dladdr1, PLAIN, IN_LIBDL)
HOOK(abort, JUMPING, IN_LIBC)
HOOK(__gmon_start__, JUMPING, IN_LIBC)
HOOK(execve, PLAIN, IN_LIBC)
HOOK(execvpe, PLAIN, IN_LIBC)
HOOK(execv, PLAIN, IN_LIBC)
HOOK(execvp, PLAIN, IN_LIBC)
HOOK(execl, PLAIN, IN_LIBC)
HOOK(execlp, PLAIN, IN_LIBC)
HOOK(execle, PLAIN, IN_LIBC)
HOOK(fexecve, PLAIN, IN_LIBC)
HOOK(execveat, PLAIN, IN_LIBC)
HOOK(posix_spawn, PLAIN, IN_LIBC)
HOOK(posix_spawnp, PLAIN, IN_LIBC)
HOOK(system, PLAIN, IN_LIBC)
HOOK(popen, PLAIN, IN_LIBC)
