// Runs a helper that the job can't see: not in its wait, SIGCHLD or fork handlers, not holding its
// descriptors, and not outliving it. For use outside a section.
#pragma once

#include <stdbool.h>

typedef struct Spawn {
    char **arguments;
    char **environment;
    int seconds;
    bool keep_interrupt; // whether a SIGINT or SIGTERM that stops the helper also reaches the job
    void (*when_slow)(void); // called once, after three seconds

    const char *output; // what it printed; valid until spawn_release
    bool interrupted;
    struct Shared *shared;
} Spawn;

void spawn_run(Spawn *spawn);
void spawn_release(Spawn *spawn);
