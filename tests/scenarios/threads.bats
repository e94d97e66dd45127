#!/usr/bin/env bats
# Threads, forks and signals around the watcher.
load ../helpers

prepare() {
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    CUDNN=driver/libcudnn.so.7
}

stress() { # ROUNDS
    needs_native
    framework "$HERE/plugin.so" "$CUDNN"
    cudnn "$HERE/b" 7.4.2
    compile "$HERE/stress" "$TESTS/hazards/stress.c"
    CUDNNWATCH_LEVEL=quiet works ./stress "$1"
    equal "$(events summary 'select(.cudnn_calls > 1) | "\(.cudnn_calls) \(.kernel_launches)"')" "$out $1"
}

sharing_preload() { compile "$HERE/sharing.so" -shared -fPIC "$TESTS/hazards/gpu_sharing.c"; }

@test "threads load, unload, look up and call while others fork, exec and stop them by signal" {
    stress 1000
}

@test "the same with a GPU-sharing preload before the watcher, and after it" {
    sharing_preload
    BEFORE=$HERE/sharing.so stress 150
    PRELOAD=$HERE/sharing.so stress 150
}

@test "a GPU-sharing preload is not started by the watcher's lookups, and its launches are counted" {
    sharing_preload
    cudart "$HERE/driver" 12.4
    c idle <<<'int main(void) { return dlclose(dlopen("libcudnn.so.7", RTLD_NOW)); }'
    c job "$STANDINS/cudart.c" -DCUDA_VERSION=12040 <<<'int main(void) { for (int i = 0; i < 5; i++) if (cudaLaunchKernel()) return 1; }'
    for side in BEFORE PRELOAD; do
        local -x BEFORE='' PRELOAD='' "$side=$HERE/sharing.so"
        works ./idle
        lacks "$err" "sharing: started"
        works ./job
        has "$err" "sharing: started"
        equal "$(report '"\(.gpu) \(.processes[0].kernel_launches)"')" "used 5"
    done
}

@test "the program's malloc is not called under the lock, even for a very long path" {
    local long=$HERE
    for _ in {1..6}; do long+=/$(printf 'x%.0s' {1..200}); done
    cudnn "$long" 7.6.5
    c job -rdynamic <<'C'
void *__libc_malloc(size_t size);
void *malloc(size_t size) {
    sigset_t mask;
    sigprocmask(0, NULL, &mask);
    if (sigismember(&mask, SIGUSR1)) _exit(9);
    return __libc_malloc(size);
}
int main(int count, char **words) { return CALL(dlopen(words[1], RTLD_NOW), "cudnnBackendExecute", 0, 0); }
C
    works ./job "$long/libcudnn.so.7"
    equal "$(events load .path)" "$long/libcudnn.so.7.6.5"
}

@test "a thread with the smallest stack can be diagnosed" {
    c job <<'C'
void *work(void *unused) { void *h; dlopen("libcudnn.so.3", RTLD_NOW); dlerror(); CALL(dlopen("libcudnn.so.7", RTLD_NOW), "cudnnCreate", (long)&h, 0); return 0; }
int main(void) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    return pthread_attr_setstacksize(&small, sysconf(_SC_THREAD_STACK_MIN) + 8192) || pthread_create(&thread, &small, work, NULL) || pthread_join(thread, NULL);
}
C
    STANDIN_CREATE=4 works ./job
    equal "$(finding init-failed .severity)" error
}

@test "more threads than there are counters lose no count" {
    c job "$CUDNN" <<'C'
void *work(void *unused) { for (int i = 0; i < 100; i++) cudnnBackendExecute(0, NULL); return 0; }
int main(void) {
    pthread_t threads[20];
    cudnnBackendExecute(0, NULL);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 20; i++) pthread_create(&threads[i], NULL, work, NULL);
        for (int i = 0; i < 20; i++) pthread_join(threads[i], NULL);
    }
    return 0;
}
C
    works ./job
    equal "$(events summary .cudnn_calls)" 80001
}

@test "a watched call does not wait for another thread's constructor, which waits for it" {
    c slow.so <<<'extern volatile int step; __attribute__((constructor)) static void f(void) { for (step = 1; step != 2;) usleep(1000); }'
    c job -rdynamic -Wl,-z,now "$CUDNN" <<'C'
volatile int step;
void *load(void *unused) { return dlopen("./slow.so", RTLD_NOW); }
int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, load, NULL);
    while (step != 1) usleep(1000);
    printf("%zu %d\n", cudnnGetVersion(), cudnnBackendExecute(8, NULL));
    step = 2;
    return pthread_join(thread, NULL);
}
C
    works ./job
    equal "$(calls cudnnBackendExecute .result)" 8
}

@test "a child forked while another thread is in dl_iterate_phdr can look up, call and exit" {
    c job "$CUDNN" <<'C'
volatile int step;
int hold(struct dl_phdr_info *a, size_t b, void *c) { for (step = 1; step != 2;) usleep(1000); return 1; }
void *walk(void *unused) { dl_iterate_phdr(hold, NULL); return 0; }
int main(void) {
    pthread_t thread;
    int status;
    void *library = dlopen("libcudnn.so.7", RTLD_NOW);
    pthread_create(&thread, NULL, walk, NULL);
    while (step != 1) usleep(1000);
    if (fork() == 0) exit(CALL(library, "cudnnBackendExecute", 0, 0));
    wait(&status);
    step = 2;
    return status || pthread_join(thread, NULL);
}
C
    works ./job
    equal "$(report .gpu)" used
}

@test "a child forked while another thread is inside the watcher can still be diagnosed" {
    needs_no_cuda
    cudart "$HERE/lib" 12.4
    c job lib/libcudart.so.12 "$(rpath "$HERE/lib")" -Wl,-z,now <<'C'
void *ask(void *library) { for (;;) dlsym(library, "cudaLaunchKernel"); }
int main(void) {
    pthread_t thread;
    int status = 0, count;
    pthread_create(&thread, NULL, ask, dlopen("libcudart.so.12", RTLD_NOW));
    for (int i = 0; i < 100 && !status; i++)
        if (fork() == 0) _exit(cudaGetDeviceCount(&count) != 35); else wait(&status);
    _exit(status != 0);
}
C
    LD_LIBRARY_PATH='' works ./job
    equal "$(calls cudaGetDeviceCount .result | grep -c 35)" 100
}

@test "a child that uses CUDA gets its own log and counts" {
    c job "$CUDNN" <<'C'
int main(void) {
    for (int i = 0; i < 5; i++) cudnnBackendExecute(0, NULL);
    if (fork() == 0) return cudnnBackendExecute(0, NULL);
    return wait(NULL) < 0;
}
C
    works ./job
    equal "$(report '[.processes[] | "\(.cudnn_calls):\(.libraries[0].version)"] | sort | join(" ")')" "1:7.6.5 5:7.6.5"
}

@test "vfork, exec and _exit" {
    needs_native
    program "$HERE/next" "$CUDNN"
    c job "$CUDNN" <<'C'
int main(void) {
    cudnnGetVersion();
    if (vfork() == 0) _exit(0);
    if (vfork() == 0) _exit(execl("./next", "next", NULL));
    while (wait(NULL) > 0);
    cudnnBackendExecute(0, NULL);
    execl("./next", "next", NULL);
}
C
    works ./job
    equal "$(report '[.processes[].gpu] | join(" ")')" "used used used"
}

@test "no handler is installed, no signal left blocked, and no descriptor kept" {
    c job "$CUDNN" <<'C'
int main(void) {
    void *handle;
    sigset_t mask;
    struct sigaction action;
    cudnnCreate(&handle);
    sigprocmask(0, NULL, &mask);
    for (int i = 1; i < 32; i++)
        if (sigaction(i, NULL, &action) == 0) printf("%d%d ", action.sa_handler != SIG_DFL, sigismember(&mask, i));
    printf("%d\n", open("/dev/null", O_RDONLY));
}
C
    [[ -n ${EMULATOR:-} ]] || with_smoke
    STANDIN_CREATE=4 works ./job
    equal "$(calls cudnnCreate .result)" 4
}

@test "a pending cancellation is not acted on inside the watcher" {
    c job "$CUDNN" <<'C'
void *work(void *unused) { pthread_cancel(pthread_self()); cudnnBackendExecute(8, NULL); cudnnBackendExecute(0, NULL); return "survived"; }
int main(void) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, &result);
    return result == PTHREAD_CANCELED;
}
C
    needs_host_glibc
    works ./job
    equal "$(calls cudnnBackendExecute .result | xargs)" "8 0"
}
