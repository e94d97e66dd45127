// A stand-in for a framework's library, or with -DPROGRAM for a program. It is linked to cuDNN, or
// with -DOPENS='"NAME"' opens it. With -DBUILT=8100 it refuses an older one, as TensorFlow does.
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>

#ifdef BUILD_STRING
__attribute__((used)) const char build_information[] =
    "    cuDNN:          YES (ver " BUILD_STRING ")\n";
#endif

#ifdef OPENS
static size_t (*cudnnGetVersion)(void);
static int (*cudnnCreate)(void **);
static int (*cudnnBackendExecute)(long, void *);

static int bind(void)
{
    void *library = dlopen(OPENS, RTLD_NOW);
    if (!library) {
        fprintf(stderr, "framework: %s\n", dlerror());
        return 1;
    }
    cudnnGetVersion = dlsym(library, "cudnnGetVersion");
    cudnnCreate = dlsym(library, "cudnnCreate");
    cudnnBackendExecute = dlsym(library, "cudnnBackendExecute");
    return 0;
}
#else
size_t cudnnGetVersion(void);
int cudnnCreate(void **handle);
int cudnnBackendExecute(long status, void *during);
#define bind() 0
#endif

int train(void)
{
    void *handle;
    if (bind() != 0)
        return 1;
    int status = cudnnCreate(&handle);
    size_t version = cudnnGetVersion();
#if defined(BUILD_STRING) && !defined(OPENS)
    size_t cudnnGetCudartVersion(void);
    cudnnGetCudartVersion(); // as OpenCV does
#endif
#ifdef BUILT
    if (!status && version / 100 < BUILT / 100) {
        fprintf(stderr, "framework: Failed to get convolution algorithm\n");
        return 1;
    }
#endif
    status = status ? status : cudnnBackendExecute(0, NULL);
    printf("cuDNN %zu: status %d\n", version, status);
    return status != 0;
}

#ifdef PROGRAM
int main(void)
{
    return train();
}
#endif
