// Threads that load, unload, look up and call, while another forks and execs. Prints how many
// cuDNN operations succeeded in the parent.
#include "../standins/prelude.h"

#include <stdatomic.h>

static atomic_int operations;
static int rounds;

// A child may not touch the loader if the fork caught another thread in it, watcher or none.
static pthread_rwlock_t loading = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static void *churn(void *name)
{
    for (int i = 0; i < rounds; i++) {
        pthread_rwlock_rdlock(&loading);
        void *library = dlopen(name, i % 2 ? RTLD_LAZY : RTLD_NOW);
        if (!library || dlopen("libcudnn.so.3", RTLD_NOW) || (i % 3 && !dlerror()) ||
            CALL(library, "cudnnBackendExecute", i % 5 ? 0 : 9, 0) != (i % 5 ? 0 : 9) ||
            dlclose(library))
            abort();
        operations += i % 5 != 0;
        pthread_rwlock_unlock(&loading);
    }
    return NULL;
}

static void *spawn(void *execute)
{
    for (int i = 0; i < rounds; i++) {
        int status;
        if (i % 2)
            pthread_rwlock_wrlock(&loading);
        pid_t child = fork();
        if (child == 0 && i % 2)
            exit(dlopen("./plugin.so", RTLD_NOW) == NULL);
        if (child == 0 && ((int (*)(long, long))execute)(0, 0) == 0)
            execl("/proc/self/exe", "stress", NULL);
        if (i % 2)
            pthread_rwlock_unlock(&loading);
        if (child <= 0 || waitpid(child, &status, 0) != child || status != 0)
            abort();
    }
    return NULL;
}

int main(int count, char **words)
{
    char *names[] = {"./plugin.so", "./plugin.so", "./b/libcudnn.so.7", "./b/libcudnn.so.7"};
    pthread_t threads[5];
    if (count < 2)
        return 0;
    rounds = atoi(words[1]);
    pthread_create(&threads[4], NULL, spawn,
                   dlsym(dlopen("libcudnn.so.7", RTLD_NOW), "cudnnBackendExecute"));
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, churn, names[i]);
    for (int i = 0; i < 5; i++)
        pthread_join(threads[i], NULL);
    printf("%d\n", operations);
    return 0;
}
