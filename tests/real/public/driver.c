// The driver's public functions that frameworks need an answer from. Kernels are only counted.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_long launches;

// A forked worker ends without it.
__attribute__((destructor)) static void tell(void)
{
    if (launches)
        fprintf(stderr, "launches that arrived: %ld\n", (long)launches);
}

int cuLaunchKernel(void)
{
    launches++;
    return 0;
}

int cuGraphLaunch(void)
{
    return cuLaunchKernel();
}

int cuDeviceGetAttribute(int *value, int attribute)
{
    enum { WARP = 10, PROCESSORS = 16, MAJOR = 75, MINOR = 76 };
    *value = attribute == MAJOR        ? 8
             : attribute == MINOR      ? 0
             : attribute == WARP       ? 32
             : attribute == PROCESSORS ? 108
                                       : 49152;
    return 0;
}

int cuFuncGetAttribute(int *value)
{
    *value = 0;
    return 0;
}

int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active)
{
    *flags = 0;
    *active = device == 0;
    return 0;
}

int cuPointerGetAttribute(void **answer, int attribute, void *pointer)
{
    (void)attribute;
    *answer = pointer;
    return 0;
}

#define MAKER(name)                                                                                \
    int name(void **handle)                                                                        \
    {                                                                                              \
        *handle = &launches;                                                                       \
        return 0;                                                                                  \
    }
MAKER(cuCtxGetCurrent)
MAKER(cuModuleLoadData)
MAKER(cuModuleGetFunction)
