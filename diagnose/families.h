// Which file names are CUDA libraries.
#pragma once

#include <stdbool.h>

typedef struct Family {
    const char *name;     // in logs
    const char *title;    // in sentences
    const char *stems;    // for is_one_of
    const char *wheel;    // NVIDIA's wheel, without its -cuNN
    const char *packages; // conda and Debian packages that may hold it, for is_one_of
    bool essential;       // a program that asks for it can't do its GPU work without it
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

// By its name in logs; NULL if unknown.
const Family *family_named(const char *name);

// From 8 on, cuDNN is a small front that opens its parts on first use. The core is the part
// whose version is the one in effect.
bool is_cudnn_front(const char *name);
bool is_cudnn_part(const char *name);
bool is_cudnn_core(const char *name);
const char *cudnn_core_stem(int major);
