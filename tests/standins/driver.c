// A stand-in for libcuda.so.1, with host memory for a GPU. STANDIN_* variables set its behaviour.
#include "standin.h"

#include <stdio.h>
#include <unistd.h>

static int started_in;
static long long context_mib;

int cuInit(unsigned flags)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    (void)flags;
#ifdef INIT_STATUS
    return INIT_STATUS;
#endif
    if (setting("STANDIN_INIT", 0))
        return (int)setting("STANDIN_INIT", 0);
    if (visible && (!*visible || *visible == '-'))
        return 100;
    if (started_in && started_in != getpid())
        return 3;
    // Like the making of a context or a module, it takes long enough to show in the timings.
    usleep((useconds_t)setting("STANDIN_INIT_MS", 0) * 1000 + 1);
    started_in = getpid();
    return 0;
}

int cuDriverGetVersion(int *version)
{
    *version = (int)setting("STANDIN_DRIVER_CUDA", 13000);
    return 0;
}

int cuDeviceGetCount(int *count)
{
    *count = (int)setting("STANDIN_GPUS", 1);
    return 0;
}

int cuDeviceGet(int *device, int index)
{
    *device = index;
    return index < 2 ? 0 : 101;
}

int cuDeviceGetName(char *name, int size, int device)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    snprintf(name, (size_t)size, "Stand-in %c", 'A' + device + (visible ? *visible - '0' : 0));
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    int capability = (int)setting("STANDIN_CAPABILITY", 75);
    (void)device;
    *value = attribute == 75 ? capability / 10 : capability % 10;
    return 0;
}

// Tests that run at once must not queue for one GPU.
int cuDeviceGetPCIBusId(char *bus, int size, int device)
{
    snprintf(bus, (size_t)size, "%lld:%d", setting("STANDIN_BUS", 0), device);
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
    static char contexts[8];
    usleep(1);
    *context = &contexts[device % 8];
    context_mib = setting("STANDIN_CONTEXT_MIB", 0);
    return (int)setting("STANDIN_CONTEXT", 0);
}

static int create_context_v3(void **context, void *affinity, int count, unsigned flags, int device)
{
    (void)affinity, (void)count, (void)flags;
    return cuDevicePrimaryCtxRetain(context, device);
}

int cuCtxSetCurrent(void *context)
{
    return context ? 0 : 1;
}

int cuCtxPushCurrent_v2(void *context)
{
    return cuCtxSetCurrent(context);
}

int cuCtxPopCurrent_v2(void)
{
    return 0;
}

int cuCtxSynchronize(void)
{
    return 0;
}

int cuMemGetInfo_v2(size_t *free, size_t *total)
{
    *total = (size_t)16 << 30;
    *free = (size_t)(setting("STANDIN_FREE_MIB", 8192) - context_mib) << 20;
    return 0;
}

int cuMemAlloc_v2(void **memory, size_t size)
{
    // What is left is kept in the environment, where the smoke test's process sees it too.
    long long left = setting("STANDIN_FREE_MIB", 8192) - (long long)((size + (1 << 20) - 1) >> 20);
    char text[24];
    snprintf(text, sizeof text, "%lld", left);
    *memory = left < 0 ? NULL : calloc(1, size < 1 << 24 ? size : 1);
    return *memory ? setenv("STANDIN_FREE_MIB", text, 1) : 2;
}

int cuModuleLoadData(void **module, const void *image)
{
    usleep(1);
    *module = (void *)image;
    return (int)setting("STANDIN_MODULE", 0);
}

int cuModuleGetFunction(void **function, void *module)
{
    *function = module;
    return 0;
}

int cuMemcpyHtoD_v2(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
    return 0;
}

int cuMemcpyDtoH_v2(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
    return 0;
}

static int launch_status;

__attribute__((constructor)) static void read_settings(void)
{
    launch_status = (int)setting("STANDIN_LAUNCH", 0);
}

// Like the real driver, cuGetProcAddress hands out functions that are not the exported ones.
static int launch(void)
{
    return launch_status;
}

#define LAUNCHER(name)                                                                             \
    int name(void)                                                                                 \
    {                                                                                              \
        return launch();                                                                           \
    }
LAUNCHER(cuLaunchKernel)
LAUNCHER(cuLaunchKernel_ptsz)
LAUNCHER(cuLaunchKernelEx)
LAUNCHER(cuLaunchCooperativeKernel)
LAUNCHER(cuGraphLaunch)

static int look_up(const char *name, void **function)
{
    *function = strstr(name, "Launch")               ? (void *)launch
                : strstr(name, "cuGetProcAddress")   ? (void *)look_up
                : strcmp(name, "cuCtxCreate") == 0   ? (void *)create_context_v3
                : strcmp(name, "cuInit") == 0        ? (void *)cuInit
                : strstr(name, "cuDriverGetVersion") ? (void *)cuDriverGetVersion
                                                     : NULL;
    return *function ? 0 : 500;
}

int cuGetProcAddress_v2(const char *name, void **function)
{
    return look_up(name, function);
}
