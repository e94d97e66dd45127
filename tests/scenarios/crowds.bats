#!/usr/bin/env bats
# Jobs that load, or fail to load, thousands of files.
load ../helpers

prepare() { with_gpu; }

@test "more plugins linked to the driver than there are thunks: every launch counts, and the log stays short" {
    c plugin.so driver/libcuda.so.1 -Wl,-z,now,-z,relro <<'C'
int cuLaunchKernel(), cuLaunchKernelEx(), cuInit();
int launch(void) { return cuInit(0) || cuLaunchKernel() || cuLaunchKernelEx(); }
C
    mkdir cache
    for first in 0 500 1000; do
        # shellcheck disable=SC2046 # the names have no spaces
        tee $(seq -f cache/%g.so "$first" $((first + 499))) <plugin.so >/dev/null
    done
    c job <<'C'
int main(void) {
    for (int i = 0; i < 1500; i++) {
        char name[32];
        sprintf(name, "cache/%d.so", i);
        if (CALL(dlopen(name, RTLD_NOW), "launch", 0, 0))
            return 1;
    }
    return 0;
}
C
    works ./job
    healthy
    equal "$(events summary '"\(.gpu) \(.kernel_launches)"') $(events blind .reason)" "used 3000 "
    (($(cat logs/* | wc -l) < 60))
}

@test "a user of cuDNN is judged however many came before it" {
    venv "$HERE/env"
    cudnn_wheel 9.0.0.312
    torch_wheel runpath 9.1.0.70
    c plugin.so "$SITE/nvidia/cudnn/lib/libcudnn.so.9" "$(rpath "$SITE/nvidia/cudnn/lib")" <<<'int look(void) { return !cudnnGetVersion(); }'
    local imports=()
    for i in {1..12}; do cp plugin.so "$i.so" && imports+=(import "./$i.so"); done
    works "$PYTHON" "${imports[@]}" import "$TORCH"
    problems warning:cudnn-mismatch
}

@test "one library sought in thousands of folders is one finding, and another library is still told" {
    needs_no_cuda
    c job <<'C'
int main(void) {
    for (int i = 0; i < 5000; i++) {
        char name[64];
        sprintf(name, "/nowhere/%d/libcudnn.so.8", i);
        if (dlopen(name, RTLD_NOW) || !dlerror())
            return 2;
    }
    for (int i = 0; i < 5000; i++)
        if (dlopen("libcublas.so.12", RTLD_NOW) || !dlerror())
            return 2;
    return 1;
}
C
    fails ./job
    equal "$status" 1
    problems error:library-missing
    has "$(finding library-missing .message)" libcudnn.so.8
    has "$(finding library-missing .message)" libcublas.so.12
    (($(events request .name | wc -l) < 50))
}

@test "a load that has failed many times is seen when it works at last" {
    needs_no_cuda
    cudnn "$HERE/later" 7.6.5
    c job <<'C'
int main(void) {
    void *library, *handle;
    for (int i = 0; !(library = dlopen("./lib/libcudnn.so.7", RTLD_NOW)) && dlerror(); i++)
        if (i == 100)
            rename("later", "lib");
    return rename("lib", "later") || CALL(library, "cudnnCreate", (long)&handle, 0);
}
C
    works ./job
    healthy
    equal "$(calls cudnnCreate .result)" 0
}

@test "a plugin's first call keeps its thunk while another thread loads inside a dlclose" {
    mkdir slow
    c slow/libcuda.so.1 <<'C'
volatile int inside, go;
int cuLaunchKernel(long wait) { for (inside = 1; wait && !go;) usleep(1000); return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
C
    export LD_LIBRARY_PATH=$HERE/slow
    c 0.so slow/libcuda.so.1 -Wl,-z,lazy <<<'int cuLaunchKernel(long); int launch(long wait) { return cuLaunchKernel(wait) + 1; }'
    for i in {1..11}; do cp 0.so "$i.so"; done
    c other.so slow/libcuda.so.1 -Wl,-z,lazy <<<'int cuDeviceGetCount(int *); int count(int *n) { return cuDeviceGetCount(n) + 1; }'
    c leaving.so <<<'__attribute__((destructor)) static void leave(void) { dlopen("./other.so", RTLD_LAZY); }'
    c job -pthread <<'C'
static void *work(void *launch) { printf("%d", ((int (*)(long))launch)(1)); return NULL; }
int main(void) {
    void *plugin;
    char name[20];
    for (int i = 0; i < 12; i++)
        sprintf(name, "./%d.so", i), plugin = dlopen(name, RTLD_LAZY);
    volatile int *inside = dlsym(plugin, "inside"), *go = dlsym(plugin, "go");
    void *leaving = dlopen("./leaving.so", RTLD_NOW);
    pthread_t thread;
    pthread_create(&thread, NULL, work, dlsym(plugin, "launch"));
    while (!*inside)
        usleep(1000);
    dlclose(leaving);
    *go = 1;
    return pthread_join(thread, NULL);
}
C
    works ./job
    equal "$(events call '"\(.function) \(.caller)"')" "cuLaunchKernel $HERE/11.so"
}

@test "the name that matters is told after many versions that were only tried" {
    needs_no_cuda
    venv "$HERE/env"
    cudnn_wheel 9.1.0.70
    local tries=()
    for i in {1..40}; do tries+=(try "libcudnn.so.9.$i.0"); done
    works "$PYTHON" "${tries[@]}" try libcudnn.so.9
    problems error:library-unreachable
}
