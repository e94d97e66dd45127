// What the assembly and the C agree on. thunks.c checks the offsets at compile time.
#pragma once

#define THUNK_COUNT 4096
#define THUNK_SIZE 16
#define BINDING_SHIFT 8
#define BINDING_TARGET 0
#define BINDING_SLOT 8
#define BINDING_STACK_WORDS 16
#define BINDING_ROUTINE 24
#define BINDING_COUNTER 32
#define BINDING_TIMED 33
#define BINDING_FIRST_START 64
#define BINDING_FIRST_SIZE 72

#if defined(__x86_64__)
#define REGISTER_WORDS 6
#else
#define REGISTER_WORDS 8
#endif
