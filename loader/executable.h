// Whether a preload can reach the program that an exec would run. Nothing here allocates or takes
// a lock, so it may be called between vfork and exec.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    OBSTACLE_NONE, // or none that can be seen
    OBSTACLE_STATIC,
    OBSTACLE_MUSL,
    OBSTACLE_FOREIGN,
    OBSTACLE_PRIVILEGED,

    // These two lie in the process, not in its file.
    OBSTACLE_UNREADABLE, // it may not read the library
    OBSTACLE_TURNED_OFF,
    OBSTACLE_COUNT,
} Obstacle;

typedef struct Executable {
    bool exists;
    Obstacle obstacle;
    bool may_need_cuda; // it is linked to more than the system's own libraries
    bool sanitized;     // by gcc's AddressSanitizer
} Executable;

// Lets that start behind a preload, even where its own options override those that the library
// exports.
#define SANITIZER_OPTION "verify_asan_link_order=0"

// For a script, this is about its interpreter.
Executable executable_examine(const char *path);

// Whether that loader would fail, or warn, over a preload that is built for this one.
bool obstacle_refuses_preload(Obstacle obstacle);

// Searches `folders`, which is PATH or NULL, as execvp does. `found` has to have the room given.
size_t executable_search_room(const char *folders, const char *name);
bool executable_search(const char *folders, const char *name, char *found);
