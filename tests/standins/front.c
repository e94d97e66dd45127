// A stand-in for the front of cuDNN 8 or 9, which opens its parts on first use as the real one
// does.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *open_part(const char *part)
{
    const char *const patterns[] = {"libcudnn_%s.so.%d.%d.%d", "libcudnn_%s.so.%d.%d",
                                    "libcudnn_%s.so.%d", "libcudnn_%s.so"};
    for (int i = MAJOR < 9 ? 2 : 0; i < (MAJOR < 9 ? 3 : 4); i++) {
        char name[80];
        snprintf(name, sizeof name, patterns[i], part, MAJOR, MINOR, PATCH);
        void *library = dlopen(name, RTLD_NOW);
        if (library)
            return library;
    }
    fprintf(stderr, "stand-in front: can't load the part %s: %s\n", part,
            MAJOR < 9 ? dlerror() : "");
    abort();
}

static void *core(void)
{
    static void *library;
    return library ? library : (library = open_part(MAJOR < 9 ? "ops_infer" : "graph"));
}

typedef long Word;
typedef Word Forwarded(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
                       Word);

#define FORWARD(name, first)                                                                       \
    Word name(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j,      \
              Word k, Word l, Word m)                                                              \
    {                                                                                              \
        Word status = first;                                                                       \
        return status                                                                              \
                   ? status                                                                        \
                   : ((Forwarded *)dlsym(core(), #name))(a, b, c, d, e, f, g, h, i, j, k, l, m);   \
    }

// Work needs further parts, and fails if one of them is of another release.
static Word check_parts(void)
{
    const int *expected =
        dlsym(core(), MAJOR < 9 ? "cudnn_ops_infer_version" : "cudnn_graph_version");
    void *parts[] = {open_part(MAJOR < 9 ? "cnn_infer" : "cnn"),
                     MAJOR < 9 ? NULL : dlopen("libcudnn_engines_tensor_ir.so.9", RTLD_NOW)};
    for (int i = 0; i < 2; i++)
        if (parts[i] && *(const int *)dlsym(parts[i], "part_release") != *expected)
            return MAJOR < 9 ? 14 : 1002;
    return 0;
}

FORWARD(cudnnGetVersion, 0)
FORWARD(cudnnGetCudartVersion, 0)
FORWARD(cudnnCreate, 0)
FORWARD(cudnnCreateTensorDescriptor, 0)
FORWARD(cudnnCreateFilterDescriptor, 0)
FORWARD(cudnnCreateConvolutionDescriptor, 0)
FORWARD(cudnnSetTensor4dDescriptor, 0)
FORWARD(cudnnSetFilter4dDescriptor, 0)
FORWARD(cudnnSetConvolution2dDescriptor, 0)
FORWARD(cudnnConvolutionForward, check_parts())
FORWARD(cudnnBackendExecute, check_parts())
