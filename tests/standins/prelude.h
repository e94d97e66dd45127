// Included ahead of the small programs that the scenario tests write.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

size_t cudnnGetVersion(void);
int cudnnCreate(void **handle);
int cudnnBackendExecute(long status, void (*during)(void));
int cudaLaunchKernel(void);

#define CALL(library, name, ...) ((int (*)(long, long))dlsym(library, name))(__VA_ARGS__)
