#!/usr/bin/env bats
# Was the GPU used?
load ../helpers

prepare() {
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    cudart "$HERE/driver" 12.4
    compile "$HERE/host" "$STANDINS/host.c"
}

summary() { equal "$(events summary '"\(.gpu) \(.cudnn_calls) \(.kernel_launches)"')" "$1"; }

@test "loading a library and making a handle are not use" {
    works ./host import libcudnn.so.7 call cudnnCreate
    summary "not-used 0 0"
}

@test "only work that succeeded is counted" {
    works ./host import libcudnn.so.7 with cudnnBackendExecute 0 with cudnnBackendExecute 9 with cudnnBackendExecute 0
    summary "used 2 0"
    STANDIN_LAUNCH=1 works ./host import libcuda.so.1 call cuLaunchKernel
    summary "not-used 0 0"
}

@test "each form of launch counts" {
    works ./host import libcuda.so.1 call cuLaunchKernel call cuLaunchKernel_ptsz call cuLaunchKernelEx \
        call cuLaunchCooperativeKernel call cuGraphLaunch
    summary "used 0 5"
}

@test "a launch through both layers counts once" {
    works ./host import libcudart.so.12 call cudaLaunchKernel call cudaLaunchKernel import libcuda.so.1 call cuLaunchKernel
    summary "used 0 3"
}

@test "a static cudart is seen through cuGetProcAddress" {
    c job -DCUDA_VERSION=12040 "$STANDINS/cudart.c" <<<'int main(void) { return cudaLaunchKernel() || cudaLaunchKernel(); }'
    works ./job
    summary "used 0 2"
}

@test "a job that is killed later still shows its use" {
    fails ./host import libcudnn.so.7 with cudnnBackendExecute 0 kill
    equal "$(report .gpu)" used
    fails ./host import libcudnn.so.7 call cudnnCreate kill
    equal "$(report .gpu)" not-used
}

@test "the summary names the GPU from the program's own calls" {
    c job driver/libcuda.so.1 <<'C'
int main(void) {
    char name[64];
    void *context;
    int number;
    cuDeviceGetName(name, 64, 1), cuDeviceGetAttribute(&number, 75, 1), cuDeviceGetAttribute(&number, 76, 1);
    return cuDevicePrimaryCtxRetain(&context, 1) || cuLaunchKernel();
}
C
    STANDIN_CAPABILITY=90 works ./job
    has "$err" "job used GPU 1 (Stand-in B, compute capability 9.0): 0 cuDNN calls, at least 1 kernel launch"
}

@test "a GPU that the program never asked about is named by the driver, from another process" {
    with_smoke
    works ./host import libcudart.so.12 with cudaSetDevice 1 call cudaLaunchKernel
    has "$err" "used GPU 1 (Stand-in B, compute capability 7.5)"
    equal "$(events smoke .result)" ""
}

@test "work that failed for good is an error; a refusal only if the program fails too" {
    works ./host import libcudnn.so.7 with cudnnBackendExecute 0 with cudnnBackendExecute 8
    problems error:call-failed
    has "$(finding call-failed .message)" EXECUTION_FAILED
    fails ./host import libcudnn.so.7 with cudnnBackendExecute 8 kill
    problems error:call-failed
    fails ./host import libcudnn.so.7 with cudnnBackendExecute 9 exit 1
    problems error:call-failed
    fails ./host import libcudnn.so.7 with cudnnBackendExecute 8 with cudnnBackendExecute 0 kill
    healthy
    fails ./host import libcudnn.so.7 with cudnnBackendExecute 9 import libcuda.so.1 call cuLaunchKernel exit 1
    healthy
}

@test "a static cuDNN makes the verdict unknown" {
    c libtorch_cuda_cpp.so <<<'int cudnnCreate(void **handle) { return 0; }'
    works ./host import ./libtorch_cuda_cpp.so call cudnnCreate
    summary "unknown 0 0"
    has "$err" "its own copy of cuDNN"
}

@test "dlmopen makes the verdict unknown" {
    c job <<<'int main(void) { return CALL(dlmopen(LM_ID_NEWLM, "libcudnn.so.7", RTLD_NOW), "cudnnBackendExecute", 0, 0); }'
    needs_host_glibc
    works ./job
    summary "unknown 0 0"
}

@test "a lookup that the watcher must leave alone makes the verdict unknown" {
    c plugin.so <<<'int work(void) { return CALL(RTLD_DEFAULT, "cudnnBackendExecute", 0, 0); }'
    works ./host global libcudnn.so.7 import ./plugin.so call work
    summary "unknown 0 0"
}

@test "an object that ran before the watcher knew of it makes the verdict unknown" {
    c plugin.so -nostartfiles driver/libcudnn.so.7 <<<'__attribute__((constructor)) static void f(void) { cudnnBackendExecute(0, NULL); }'
    works ./host import libcudnn.so.7 import ./plugin.so
    summary "unknown 0 0"
}

@test "repeated calls make no system call, failed ones included" {
    needs_host_glibc
    c job driver/libcudnn.so.7 driver/libcudart.so.12 <<'C'
int main(int count, char **words) {
    for (int i = 0; i < atoi(words[1]); i++)
        cudnnBackendExecute(i % 2 ? 0 : 9, NULL), cudaLaunchKernel();
    return 0;
}
C
    strace -o few -E "LD_PRELOAD=$WATCHER" ./job 10
    strace -o many -E "LD_PRELOAD=$WATCHER" ./job 100000 2>said
    has "$(<said)" "50000 cuDNN calls, at least 100000 kernel launches"
    equal "$(wc -l <many)" "$(wc -l <few)"
}
