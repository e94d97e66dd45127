// glibc 2.34 gave these functions new symbol versions. Binding the first versions instead lets one
// build run on every release from 2.17; the Makefile routes calls here with --wrap.
#if defined(__x86_64__)
#define FIRST "GLIBC_2.2.5"
#else
#define FIRST "GLIBC_2.17"
#endif

#define FORWARD(result, name, parameters, arguments)                                               \
    __asm__(".symver first_" #name ", " #name "@" FIRST);                                          \
    result first_##name parameters;                                                                \
    result __wrap_##name parameters;                                                               \
    result __wrap_##name parameters                                                                \
    {                                                                                              \
        return first_##name arguments;                                                             \
    }

FORWARD(void *, dlopen, (const char *name, int flags), (name, flags))
FORWARD(void *, dlsym, (void *handle, const char *name), (handle, name))
FORWARD(char *, dlerror, (void), ())

// An old glibc then skips the program's constructors, of which the command has none.
FORWARD(int, __libc_start_main,
        (void *main, int count, char **words, void *init, void *fini, void *loader_fini,
         void *stack),
        (main, count, words, init, fini, loader_fini, stack))
