// Which file names are CUDA libraries.
#pragma once

#include "loader/search.h"

typedef enum {
    ESSENTIAL = 1 << 0,          // a program that asks for it can't do its GPU work without it
    SAME_ON_ALL_RANKS = 1 << 1,  // ranks that differ in its version are worth a note
    USED_BY_CUDNN = 1 << 2,      // so the smoke test takes the job's copy
    CUDA_NOT_IN_SONAME = 1 << 3, // so a build for another CUDA can be bound
    NAMED_FOR_CUDA = 1 << 4,     // from CUDA 11, its soname's number is CUDA's major
    KEEPS_WHEEL_SUFFIX = 1 << 5, // its wheel is still -cuNN from CUDA 13 on
    SHIPS_TOGETHER = 1 << 6,     // its files have to be of one release
} FamilyTrait;

typedef struct Family {
    const char *name;     // in logs
    const char *title;    // in sentences
    const char *stems;    // for is_one_of; five letters or more each
    const char *symbols;  // what its symbols' names start with, or NULL
    const char *wheel;    // NVIDIA's wheel, without its -cuNN; or NULL
    const char *packages; // conda's and the system's that may hold it, conda's first
    unsigned traits;
    const char *capability; // of a driver's extra: what a container needs to be given it
} Family;

extern const Family families[];
#define DRIVER (&families[0])
#define CUDART (&families[1])
#define CUDNN (&families[2])
#define TENSORRT (&families[3])

// A library's name without folder, version or a wheel's hash: "libcudnn" for
// "/a/libcudnn-463fd6d5.so.8.9.7". Empty for what is not a library's name.
typedef struct Stem {
    char text[64];
} Stem;

Stem stem_of(const char *name);
bool same_stem(const char *a, const char *b);

// NULL for any other library, and for NULL.
const Family *family_of(const char *name);

// The driver brings more libraries, such as NVML. Programs without CUDA use them too, so only a
// failure to load one is of interest, and family_of does not know them.
const Family *family_or_driver_extra(const char *name);
bool is_driver_extra(const Family *family);
// By the object's file name, or else its soname.
const Family *object_family(const Object *object);
const Family *family_of_symbol(const char *symbol);

// NULL past the end of the table.
const Family *family_at(size_t index);

// By its name in logs; NULL if unknown.
const Family *family_named(const char *name);

// From 8 on, cuDNN is a small front that opens its parts on first use. The core is the part
// whose version is the one in effect.
bool is_cudnn_front(const char *name);
bool is_cudnn_part(const char *name);
bool is_cudnn_core(const char *name);
const char *cudnn_core_stem(int major);

// Whether it is linked to a library of that family, or for NULL of any. `object` may be NULL.
bool object_needs_family(const Object *object, const Family *family);

// The driver that the program would get by name, or NULL.
const Attempt *driver_found(Arena *arena, const Loader *loader);
