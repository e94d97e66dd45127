#!/usr/bin/env bats
# Real jobs on a real GPU. TORCH_PYTHON and JAX_PYTHON name interpreters to use instead of fetching.
load ../real/real

prepare() {
    compile "$HERE/host" "$STANDINS/host.c"
    launch ./host import libcuda.so.1 with cuInit 0
    [[ $out == "cuInit: 0" ]] || skip "this machine has no working GPU"
    with_smoke
    TORCH=${TORCH_PYTHON:-$(real torch_wheel)/bin/python}
}

own_cudnn() {
    watch "$TORCH" -c 'import torch'
    events load '.path | select(test("/libcudnn.so"))'
}

# The results are those without the watcher, on the GPU and with the GPU hidden.
on_and_off() {
    CUDA_VISIBLE_DEVICES='' works "$@"
    healthy
    equal "$(report .gpu)" not-used
    works "$@"
    healthy
    equal "$(report .gpu)" used
}

@test "the smoke test passes" {
    json smoke --cudnn "$(own_cudnn)"
    equal "$status $(report '.smoke[0].result')" "0 passed"
}

@test "a PyTorch convolution" {
    on_and_off "$TORCH" "$TESTS/gpu/jobs.py" convolution
    equal "$(events summary '.cudnn_calls > 0') $(events smoke .result)" "true passed"
    has "$err" "compute capability"
}

@test "PyTorch without cuDNN" {
    on_and_off "$TORCH" "$TESTS/gpu/jobs.py" no_cudnn
    equal "$(events summary .cudnn_calls)" 0
}

@test "torch.compile" { on_and_off "$TORCH" "$TESTS/gpu/jobs.py" compiled; }

@test "CUDA graphs" {
    on_and_off "$TORCH" "$TESTS/gpu/jobs.py" graphs
    (($(events summary .kernel_launches) >= 100))
}

@test "a JAX convolution" { on_and_off "${JAX_PYTHON:-$(real jax)/bin/python}" "$TESTS/gpu/jobs.py" jax_convolution; }

@test "CUDA C with a static cudart" {
    needs nvcc
    nvcc -arch=native -cudart static -o job "$TESTS/gpu/kernel.cu"
    on_and_off ./job
    equal "$out $(events summary .kernel_launches)" "3 3"
}

@test "a GPU that is filled before cudnnCreate" {
    c filler <<'C'
int main(int count, char **words) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *cudnn = dlopen(words[1], RTLD_NOW), *context, *memory, *handle;
    CALL(driver, "cuInit", 0, 0), CALL(driver, "cuDevicePrimaryCtxRetain", (long)&context, 0), CALL(driver, "cuCtxSetCurrent", (long)context, 0);
    for (long size = 1L << 34; size >= 256; size /= 2)
        while (CALL(driver, "cuMemAlloc_v2", (long)&memory, size) == 0);
    printf("%d", CALL(cudnn, "cudnnCreate", (long)&handle, 0));
    return 0;
}
C
    works ./filler "$(own_cudnn)"
    equal "$(events smoke .result)" inconclusive
    # Some releases make a handle without any memory.
    if [[ $out == 0 ]]; then healthy; else problems error:gpu-memory-full error:init-failed; fi
}

@test "CUDA after fork" {
    works ./host import libcuda.so.1 with cuInit 0 fork call cuDeviceGetCount
    problems error:cuda-after-fork
}
