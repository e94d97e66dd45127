// Runs a helper that the job can't see: not in its wait, SIGCHLD or fork handlers, not holding its
// descriptors, and not outliving it. For use outside the lock.
#pragma once

#include <stdbool.h>

typedef struct Helper {
    char **arguments;
    char **environment;
    int seconds;
    bool job_has_finished;   // so no signal may reach it until helper_release
    void (*when_slow)(void); // called once, after three seconds

    const char *output; // what it printed; valid until helper_release
    bool interrupted;
    struct Shared *shared;
} Helper;

void helper_run(Helper *helper);
void helper_release(Helper *helper);
