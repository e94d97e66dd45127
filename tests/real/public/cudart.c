// cudart's public functions that PyTorch needs an answer from, with the heap for a GPU's memory.
#include <stdlib.h>
#include <string.h>

int cuInit(void);
int cuLaunchKernel(void);
int cuGraphLaunch(void);

static int capturing;

int cudaLaunchKernel(void)
{
    return cuLaunchKernel();
}

int cudaGraphLaunch(void)
{
    return cuGraphLaunch();
}

int cudaGetDeviceCount(int *count)
{
    *count = cuInit() == 0;
    return cuInit();
}

#define ANSWER(name, value)                                                                        \
    int name(int *answer)                                                                          \
    {                                                                                              \
        *answer = (value);                                                                         \
        return 0;                                                                                  \
    }
ANSWER(cudaGetDevice, 0)
ANSWER(cudaDriverGetVersion, 12040)
ANSWER(cudaRuntimeGetVersion, 12040)

#define MAKER(name)                                                                                \
    int name(void **handle)                                                                        \
    {                                                                                              \
        *handle = malloc(1);                                                                       \
        return 0;                                                                                  \
    }
MAKER(cudaStreamCreateWithPriority)
MAKER(cudaEventCreateWithFlags)
MAKER(cudaGraphInstantiateWithFlags)

// The offsets are those of CUDA 12's cudaDeviceProp.
int cudaGetDeviceProperties_v2(char *properties)
{
    enum {
        SIZE = 1032,
        MEMORY = 288,
        REGISTERS = 304,
        WARP = 308,
        THREADS = 320,
        LIMITS_END = 348
    };
    enum { MAJOR = 360, PROCESSORS = 388, THREADS_EACH = 624, REGISTERS_EACH = 648 };
    memset(properties, 0, SIZE);
    memcpy(properties, "Stand-in", sizeof "Stand-in");
    *(size_t *)(properties + MEMORY) = (size_t)16 << 30;
    for (int at = THREADS; at < LIMITS_END; at += sizeof(int))
        *(int *)(properties + at) = 1024;
    *(int *)(properties + WARP) = 32;
    *(int *)(properties + MAJOR) = 8;
    *(int *)(properties + PROCESSORS) = 108;
    *(int *)(properties + THREADS_EACH) = 2048;
    *(int *)(properties + REGISTERS) = *(int *)(properties + REGISTERS_EACH) = 65536;
    return 0;
}

int cudaMalloc(void **memory, size_t size)
{
    return posix_memalign(memory, 512, size) ? 2 : (memset(*memory, 0, size), 0);
}

int cudaHostAlloc(void **memory, size_t size)
{
    return cudaMalloc(memory, size);
}

int cudaMemcpyAsync(void *to, const void *from, size_t size)
{
    memmove(to, from, size);
    return 0;
}

int cudaStreamBeginCapture(void)
{
    capturing = 1;
    return 0;
}

int cudaStreamEndCapture(void *stream, void **graph)
{
    *graph = stream;
    capturing = 0;
    return 0;
}

int cudaStreamIsCapturing(void *stream, int *status)
{
    *status = stream && capturing;
    return 0;
}

int cudaStreamGetCaptureInfo_v2(void *stream, int *status, unsigned long long *id)
{
    if (id)
        *id = 1;
    return cudaStreamIsCapturing(stream, status);
}

int cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    *least = 0;
    *greatest = -1;
    return 0;
}

int cudaEventElapsedTime(float *milliseconds)
{
    *milliseconds = 100;
    return 0;
}

int cudaPointerGetAttributes(int *kind)
{
    *kind = 0;
    return 0;
}
