#!/usr/bin/env bats
# Loads that fail where the program never asks why.
load ../helpers

prepare() {
    needs_no_cuda
    with_gpu
    c job <<'C'
#include <sys/syscall.h>
volatile int done;
void *ask(void *name) { printf("%d\n", !dlopen(name, RTLD_NOW)), fflush(stdout), done++; return 0; }
void *ask_and_stay(void *name) { ask(name); pause(); }
int main(int count, char **words) {
    pthread_t thread;
    for (int i = 2; i < count; i++) {
        pthread_create(&thread, NULL, i % 2 ? ask : ask_and_stay, words[i]);
        while (done < i - 1) usleep(100);
    }
    if (!strcmp(words[1], "raw")) syscall(SYS_exit_group, 0);
    if (!strcmp(words[1], "abort")) abort();
    return 0;
}
C
}

@test "on another thread, also if the program then ends without exit handlers, as Go does" {
    for ending in exit raw abort; do
        unchanged ./job "$ending" libcudnn.so.8
        equal "$out" 1
        problems error:library-missing
    done
}

@test "a plugin that lacks cuDNN, among more open loads than there are places for" {
    cudnn "$HERE/gone" 8.9.7
    framework "$HERE/plugin.so" gone/libcudnn.so.8
    rm -r gone
    works ./job exit ./plugin.so
    problems error:library-missing
    works ./job exit libm.so.6 ./plugin.so libabsent{1..80}.so
    problems error:library-missing
}

@test "a load that the loader model did not expect to succeed raises nothing" {
    needs_host_glibc
    cudnn "$HERE/hidden" 7.6.5
    works "$(readelf -p .interp job | grep -o '/.*')" --library-path hidden ./job raw libcudnn.so.7
    equal "$out" 0
    healthy
    lacks "$err" "so far"
}
