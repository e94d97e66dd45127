#!/usr/bin/env bats
# The fault is a package: the wrong build, or one that has overwritten another.
# shellcheck disable=SC2016 # for the loader to expand
load ../helpers

prepare() {
    needs_no_cuda
    venv "$HERE/env"
    PIP="$PYTHON -m pip"
}

onnxruntime() { # PACKAGE VERSION
    ORT=$SITE/onnxruntime/capi/onnxruntime_pybind11_state.so
    if [[ $1 == *-gpu ]]; then
        c "$ORT" <<<'char cuda[9000] = "1";'
        empty_library "${ORT%/*}/libonnxruntime_providers_cuda.so"
    else
        empty_library "$ORT"
    fi
    wheel "$1" "$2" onnxruntime
}

cpu_torch() { # VERSION
    TORCH=$SITE/torch/lib/libtorch_cpu.so
    empty_library "$TORCH"
    wheel torch "$1" torch
}

@test "a CPU build is named as it loads, and is why the job was idle" {
    cpu_torch 2.5.1+cpu
    works "$PYTHON" import "$TORCH"
    equal "$err$(ls logs)" ""
    with_module 550.54.14
    works "$PYTHON" import "$TORCH"
    has "$err" "note[cpu-build]: torch 2.5.1+cpu is built without CUDA"
    healthy
    equal "$(finding gpu-not-used .cause)" cpu-build
    [[ -n ${EMULATOR:-} || $(uname -m) != x86_64 ]] || equal "$(finding cpu-build .fix.command)" "$PIP uninstall -y torch && $PIP install torch==2.5.1"
    CUDA_VISIBLE_DEVICES='' works "$PYTHON" import "$TORCH"
    equal "$err" ""
    empty_library "${TORCH%/*}/libtorch_cuda.so"
    works "$PYTHON" import "$TORCH"
    equal "$err" ""
}

@test "the GPU build that is offered suits the driver, or there is no command" {
    onnxruntime onnxruntime 1.32.0
    cpu_torch 2.16.0+cpu
    commands() {
        with_module "$1"
        works "$PYTHON" import "$ORT" import "$TORCH"
        equal "$(finding cpu-build '.fix.command // "none" | sub(".* install "; "")' | tr '\n' ' ')" "$2"
    }
    [[ -z ${EMULATOR:-} && $(uname -m) == x86_64 ]] || {
        commands 580.65.06 "none none "
        return
    }
    commands 580.65.06 "'onnxruntime-gpu[cuda,cudnn]' torch==2.16.0 "
    commands 550.54.14 "'onnxruntime-gpu[cuda,cudnn]<=1.23.2' none "
    commands 470.82.01 "none none "
    has "$(finding cpu-build .fix.text)" "for CUDA 11 or older, which driver 470.82.01 can run"
}

@test "JAX without its plugin is left out of the report when another framework uses the GPU" {
    with_gpu
    cudnn_wheel 9.1.0.70
    torch_wheel rpath 9.1.0.70
    empty_library "$SITE/jaxlib/xla_extension.so"
    wheel jaxlib 0.4.38 jaxlib
    with_module 580.65.06
    works "$PYTHON" import "$SITE/jaxlib/xla_extension.so"
    has "$(finding cpu-build .message)" "jaxlib 0.4.38 is installed without its CUDA plugin"
    works "$PYTHON" import "$SITE/jaxlib/xla_extension.so" import "$TORCH" train
    healthy
    equal "$(finding cpu-build .code)" ""
}

@test "onnxruntime on top of onnxruntime-gpu is a clash, and the other way round is not" {
    with_module 580.65.06
    onnxruntime onnxruntime-gpu 1.23.2
    onnxruntime onnxruntime 1.23.2
    works "$PYTHON" import "$ORT"
    problems warning:package-clash
    equal "$(finding gpu-not-used .cause)" package-clash
    equal "$(finding package-clash .fix.command)" \
        "$PIP uninstall -y onnxruntime && $PIP install --force-reinstall --no-deps onnxruntime-gpu==1.23.2"
    onnxruntime onnxruntime-gpu 1.23.2
    works "$PYTHON" import "$ORT"
    equal "$err" ""
}

@test "NCCL for another CUDA has overwritten PyTorch's, which lacks a symbol" {
    with_gpu
    local nccl=$SITE/nvidia/nccl/lib/libnccl.so.2
    c "$nccl" <<<'char more[9000] = "1"; int ncclCommShrink(void) { return 0; }'
    wheel nvidia-nccl-cu13 2.28.3 nvidia/nccl
    c "$SITE/torch/lib/libtorch_cuda.so" "$nccl" -Wl,-z,now "$(rpath '$ORIGIN/../../nvidia/nccl/lib')" <<<'int f(void) { return ncclCommShrink(); }'
    wheel torch 2.16.0 torch nvidia-cudnn-cu13==9.28.1.5
    empty_library "$nccl"
    wheel nvidia-nccl-cu12 2.21.5 nvidia/nccl
    fails "$PYTHON" import "$SITE/torch/lib/libtorch_cuda.so"
    problems error:package-clash
    equal "$(finding package-clash .fix.command)" \
        "$PIP uninstall -y nvidia-nccl-cu12 && $PIP install --force-reinstall --no-deps nvidia-nccl-cu13==2.28.3"
}
