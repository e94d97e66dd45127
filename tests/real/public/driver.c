// The driver's public functions that frameworks need an answer from. Kernels are only counted.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_long launches;

// A forked worker ends without it.
__attribute__((destructor)) static void tell(void)
{
    if (launches)
        fprintf(stderr, "launches that arrived: %ld\n", (long)launches);
}

// Enough to show in the timings, once for each kind of call.
#define take_time()                                                                                \
    do {                                                                                           \
        static atomic_bool has;                                                                    \
        if (!has)                                                                                  \
            usleep(has = 1);                                                                       \
    } while (0)

int cuInit(void)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    take_time();
    return visible && !*visible ? 100 : 0;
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
    enum { BLOCK_DEPTH = 4, WARP = 10, PROCESSORS = 16, MAJOR = 75, MINOR = 76 };
    *value = attribute == MAJOR         ? 8
             : attribute == MINOR       ? 0
             : attribute <= BLOCK_DEPTH ? 1024
             : attribute == WARP        ? 32
             : attribute == PROCESSORS  ? 108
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

int cuPointerGetAttribute(void *answer, int attribute, void *pointer)
{
    enum { DEVICE_POINTER = 3 };
    if (attribute == DEVICE_POINTER)
        *(void **)answer = pointer;
    else
        *(int *)answer = 0;
    return 0;
}

#define MAKER(name)                                                                                \
    int name(void **handle)                                                                        \
    {                                                                                              \
        take_time();                                                                               \
        *handle = &launches;                                                                       \
        return 0;                                                                                  \
    }
MAKER(cuCtxGetCurrent)
MAKER(cuModuleLoadData)
MAKER(cuModuleGetFunction)
MAKER(cuModuleLoadFatBinary)
MAKER(cuDevicePrimaryCtxRetain)
MAKER(cuEventCreate)

#define ANSWER(name, type, value)                                                                  \
    int name(type *answer)                                                                         \
    {                                                                                              \
        *answer = (value);                                                                         \
        return 0;                                                                                  \
    }
ANSWER(cuDeviceGetCount, int, 1)
ANSWER(cuDeviceGet, int, 0)
ANSWER(cuCtxGetDevice, int, 0)
ANSWER(cuDriverGetVersion, int, 12090)
ANSWER(cuDeviceTotalMem_v2, size_t, (size_t)16 << 30)
ANSWER(cuDeviceGetPCIBusId, char, 0)
ANSWER(cuStreamCreate, void *, malloc(1))
ANSWER(cuStreamCreateWithPriority, void *, malloc(1))

int cuDeviceGetName(char *name, int size)
{
    snprintf(name, (size_t)size, "Stand-in");
    return 0;
}

int cuMemGetInfo_v2(size_t *free, size_t *total)
{
    return cuDeviceTotalMem_v2(free) | cuDeviceTotalMem_v2(total);
}

int cuMemAlloc_v2(void **memory, size_t size)
{
    return posix_memalign(memory, 512, size) ? 2 : 0;
}

int cuMemHostAlloc(void **memory, size_t size)
{
    return cuMemAlloc_v2(memory, size);
}

int cuLaunchHostFunc(void *stream, void (*function)(void *), void *argument)
{
    (void)stream;
    function(argument);
    return 0;
}
