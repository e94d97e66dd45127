// The functions of libc that the library stands in front of, one row each. hooks.c holds the hook.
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
