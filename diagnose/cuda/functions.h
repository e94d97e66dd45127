// The CUDA functions that are watched.
#pragma once

#include "diagnose/cuda/families.h"

#include <stddef.h>

typedef enum {
    ROLE_WORK,          // a cuDNN operation or a kernel launch
    ROLE_CREATE,        // cudnnCreate
    ROLE_CUDNN_VERSION, // returns cuDNN's version, not a status
    ROLE_BUILT_FOR,     // returns the CUDA that cuDNN was built with, not a status
    ROLE_VERSION,       // stores cudart's version through its first argument
    ROLE_DRIVER_VERSION,
    ROLE_INIT,      // starts the driver
    ROLE_COUNT,     // stores the number of GPUs through its first argument
    ROLE_START,     // needs a started driver, and may be the first to find it broken
    ROLE_SELECT,    // the same, and chooses the GPU given by `argument`
    ROLE_RETAIN,    // the same, but only stores a context for that GPU through its first argument
    ROLE_CONTEXT,   // does both
    ROLE_SWITCH,    // makes the context that is its first argument the thread's
    ROLE_ENTER,     // the same, until it is left
    ROLE_LEAVE,     // goes back to the context before
    ROLE_LOAD_CODE, // loads or compiles GPU code
    ROLE_FIND_CODE, // looks a kernel up, which may load it
    ROLE_SEARCH,    // times cuDNN's algorithms
    ROLE_NAME,      // stores a GPU's name through its first argument; `argument` is the GPU
    ROLE_ATTRIBUTE, // cuDeviceGetAttribute and its twin
    ROLE_LOOKUP,    // cuGetProcAddress
    ROLE_OTHER,
} Role;

typedef struct Function {
    char name[48];          // not a pointer, which every process would have to relocate
    unsigned char words;    // its arguments that are not floating point, in 8-byte words
    unsigned char role;     // a Role
    unsigned char argument; // counted from 0
} Function;

// NULL if `name` is not watched.
const Function *function_named(const char *name);

// The one that cuGetProcAddress hands out under that name to a program of that CUDA.
const Function *function_looked_up(const char *name, int cuda);
// NULL past the end of the table.
const Function *function_at(size_t index);
const Family *function_family(const Function *function);
bool function_returns_status(const Function *function);

// Whether it stores a version or a count through its first argument.
bool function_stores_number(const Function *function);

// False for those that can be called without the driver reading its variables.
bool function_starts_cuda(const Function *function);
// Those that are rare and may be slow.
bool function_is_timed(const Function *function);
// Those whose arguments matter on every call.
bool function_is_inspected(const Function *function);
