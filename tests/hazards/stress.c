// Threads that load, unload, look up and call, while one forks and execs and another stops them by
// signal. Prints how many cuDNN operations succeeded in the parent, which launches once a round.
#include "../standins/prelude.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { WORKERS = 5 };

static atomic_int operations;
static int rounds;

// A child may not touch the loader if the fork caught another thread in it, watcher or none.
static pthread_rwlock_t loading = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static void churn(const char *name)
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
}

static void launch(void)
{
    pthread_rwlock_rdlock(&loading);
    int (*look_up)(const char *, void *) =
        dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2");
    pthread_rwlock_unlock(&loading);
    for (int i = 0; i < rounds * 50; i++) {
        int (*kernel)(void);
        if (look_up("cuLaunchKernel", &kernel) != 0 || (i % 50 == 0 && kernel() != 0))
            abort();
    }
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

// Stops every worker wherever it is, as a collector does, and waits until they have all stopped.
static pthread_t workers[WORKERS];
static atomic_int working = WORKERS;
static atomic_bool collected;
static sem_t stopped, resumed, running;

static void stop_here(int number)
{
    int saved_errno = errno;
    (void)number;
    sem_post(&stopped);
    while (sem_wait(&resumed) != 0)
        continue;
    sem_post(&running);
    errno = saved_errno;
}

static void collect(void)
{
    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = stop_here, .sa_flags = SA_RESTART}, NULL);
    for (; working; usleep(300)) {
        for (int i = 0; i < WORKERS; i++)
            pthread_kill(workers[i], SIGUSR2);
        for (int i = 0; i < WORKERS; i++)
            sem_wait(&stopped);
        for (int i = 0; i < WORKERS; i++)
            sem_post(&resumed);
        for (int i = 0; i < WORKERS; i++)
            sem_wait(&running);
    }
}

static void *work(void *name)
{
    name ? churn(name) : launch();
    for (working--; !collected;)
        usleep(1000);
    return NULL;
}

int main(int count, char **words)
{
    char *names[] = {"./plugin.so", "./plugin.so", "./b/libcudnn.so.7", "./b/libcudnn.so.7", NULL};
    pthread_t spawner;
    if (count < 2)
        return 0;
    rounds = atoi(words[1]);
    sem_init(&stopped, 0, 0), sem_init(&resumed, 0, 0), sem_init(&running, 0, 0);
    pthread_create(&spawner, NULL, spawn,
                   dlsym(dlopen("libcudnn.so.7", RTLD_NOW), "cudnnBackendExecute"));
    for (int i = 0; i < WORKERS; i++)
        pthread_create(&workers[i], NULL, work, names[i]);
    collect();
    collected = true;
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    pthread_join(spawner, NULL);
    printf("%d\n", operations);
    return 0;
}
