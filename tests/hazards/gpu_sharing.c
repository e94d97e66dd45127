// A preload that shares a GPU between jobs, as HAMi does. It hooks dlopen and dlsym, starts up at
// the first name that begins with "cu", opens the driver there, and answers for it.
#include "../standins/prelude.h"

#if defined(__x86_64__)
#define FIRST_VERSION "GLIBC_2.2.5"
#else
#define FIRST_VERSION "GLIBC_2.17"
#endif

static int (*real_look_up)(const char *, void **);
static int (*real_launch)(void);

static void *real_dlsym(void *handle, const char *name)
{
    static void *(*function)(void *, const char *);
    if (!function)
        function = dlvsym(RTLD_NEXT, "dlsym", FIRST_VERSION);
    return function(handle, name);
}

void *dlopen(const char *name, int flags)
{
    static void *(*function)(const char *, int);
    if (!function)
        function = real_dlsym(RTLD_NEXT, "dlopen");
    return function(name, flags);
}

static void start(void)
{
    fputs("sharing: started\n", stderr);
    real_look_up = real_dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2");
}

static int launch(void)
{
    return real_launch();
}

static int look_up(const char *name, void **function)
{
    int status = real_look_up(name, function);
    if (strcmp(name, "cuLaunchKernel") == 0) {
        real_launch = *function;
        *function = launch;
    } else if (strcmp(name, "cuGetProcAddress") == 0) {
        *function = look_up;
    }
    return status;
}

void *dlsym(void *handle, const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (strncmp(name, "cu", 2) == 0)
        pthread_once(&once, start);
    return strcmp(name, "cuGetProcAddress_v2") == 0 ? (void *)look_up : real_dlsym(handle, name);
}
