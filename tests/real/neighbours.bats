#!/usr/bin/env bats
# Real tools around a job: tox and uv, which start it, and Boehm's collector, which stops its threads.
# shellcheck disable=SC2016 # for the loader to expand
load real

@test "tox passes on none of the watcher's variables, and its job is watched all the same" {
    ln -s "$(real cudnn8)/lib" lib
    printf '%s\n' '[tox]' 'skipsdist = true' '[testenv]' 'commands = python job.py' >tox.ini
    echo 'import ctypes; print(ctypes.CDLL("lib/libcudnn.so.8").cudnnGetVersion())' >job.py
    export CUDNNWATCH_BUILT_WITH=cudnn=8.1
    works "$(real tox)/bin/tox" -qq
    equal "$out $(report '.processes | length')" "8005 0"
    json run --fail-on error "$(real tox)/bin/tox" -qq
    equal "$status $out $(report .gaps)" "3 8005 []"
    problems error:cudnn-mismatch
}

@test "uv and ldconfig fail no gate" {
    json run --fail-on warning "$(real tox)/bin/uv" run --no-project --python python3 python -c \
        'import ctypes.util; print(ctypes.util.find_library("m"))'
    equal "$status $out $(report '.gaps + .remarks')" "0 libm.so.6 []"
}

@test "Boehm's collector stops threads that load, unload and look up, and the smoke test's too" {
    local prefix
    prefix=$(real boehm)
    with_smoke
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    framework "$HERE/plugin.so" driver/libcudnn.so.7
    c job "-I$prefix/include" "$prefix/lib/libgc.so" "$(rpath "$prefix/lib")" driver/libcudnn.so.7 <<'C'
#define GC_THREADS
#define GC_NO_DLOPEN
#include <gc.h>
volatile long loads, lookups, collections;
void *load(void *unused) { for (; loads < 3000; loads++) dlclose(dlopen("./plugin.so", RTLD_NOW)); return 0; }
void *look_up(void *function) { for (void *answer; loads < 3000; lookups++) ((int (*)())function)("cuLaunchKernel", &answer); return 0; }
void *collect(void *unused) { for (;; collections++) GC_gcollect(), usleep(200); }
int main(void) {
    void *handle;
    pthread_t threads[3];
    GC_set_no_dls(1); // it does not survive scanning a library that is being unloaded
    GC_INIT();
    cudnnCreate(&handle);
    pthread_create(&threads[0], NULL, collect, NULL);
    pthread_create(&threads[1], NULL, load, NULL);
    pthread_create(&threads[2], NULL, look_up, dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2"));
    pthread_join(threads[1], NULL), pthread_join(threads[2], NULL);
    return !lookups || !collections;
}
C
    STANDIN_CONVOLVE=brief works ./job
    equal "$(events smoke .result)" passed
}
