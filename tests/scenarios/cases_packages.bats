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

# A library that is linked to these, which are then nowhere.
lacking() { # FILE NAME...
    for name in "${@:2}"; do empty_library "$HERE/gone/$name"; done
    empty_library "$1" "$HERE"/gone/*
    rm -r gone
}

@test "CUDA 13's libraries are one command, with the package's extras and the export" {
    with_gpu
    local provider=$SITE/onnxruntime/capi/libonnxruntime_providers_cuda.so
    lacking "$provider" libcublas.so.13 libcudart.so.13 libcudnn.so.9
    wheel onnxruntime-gpu 1.32.0 onnxruntime 'nvidia-cuda-runtime~=13.0; extra == "cuda"'$'\nRequires-Dist: nvidia-cudnn-cu13~=9.0; extra == "cudnn"'
    fails "$PYTHON" import "$provider"
    has "$(finding library-missing .fix.command)" "$PIP install 'onnxruntime-gpu[cuda,cudnn]==1.32.0' 'nvidia-cublas==13.*' && export"
    for name in cu13/lib/libcu{blas,dart}.so.13; do empty_library "$SITE/nvidia/$name"; done
    cudnn_wheel 9.28.1.5 13
    eval "$(finding library-missing '.fix.command | sub(".* && "; "")')"
    works "$PYTHON" import "$provider"
}

@test "a conda program that lacks cuBLAS is given conda's package" {
    with_gpu
    conda_env "$HERE/conda"
    lacking "$HERE/conda/lib/libggml-cuda.so" libcublas.so.12
    fails "$PYTHON" import "$HERE/conda/lib/libggml-cuda.so"
    equal "$(finding library-missing .fix.command)" "conda install -p $HERE/conda cuda-version=12 libcublas"
}

@test "a package for a CUDA that the driver can't run is swapped, not supplied" {
    with_gpu 550.54.14
    lacking "$SITE/vllm/_C.abi3.so" libcudart.so.13
    wheel vllm 0.20.0 vllm
    fails "$PYTHON" import libcuda.so.1 import "$SITE/vllm/_C.abi3.so"
    has "$(finding library-missing '"\(.fix.command) \(.fix.text)"')" "null install the build of vllm 0.20.0 for CUDA 12"
}

@test "CuPy for another CUDA is named, though ctypes asks for it" {
    with_gpu
    empty_library "$HERE/driver/libnvrtc.so.13"
    empty_library "$SITE/cupy_backends/cuda/_softlink.so"
    wheel cupy-cuda12x 13.6.0 cupy_backends
    c "$HERE/_ctypes.cpython-311.so" <<<'int train(void) { return !dlopen("libnvrtc.so.12", RTLD_NOW) && dlerror(); }'
    fails "$PYTHON" import "$SITE/cupy_backends/cuda/_softlink.so" import ./_ctypes.cpython-311.so train
    has "$(finding library-missing .message)" "cupy-cuda12x 13.6.0 can't load libnvrtc.so.12"
    equal "$(finding library-missing .fix.command)" "$PIP uninstall -y cupy-cuda12x && $PIP install cupy-cuda13x"
}

@test "two packages that each lack a cuDNN get a finding each" {
    with_gpu
    tensorflow_wheel 2.3.0 7
    lacking "$SITE/ctranslate2/_ext.so" libcudnn.so.8
    wheel ctranslate2 4.4.0 ctranslate2
    fails "$PYTHON" try "$SITE/ctranslate2/_ext.so" import "$TF" train
    equal "$(finding library-missing '.message | sub(", which.*"; "")')" \
        "ctranslate2 4.4.0 can't load libcudnn.so.8"$'\n'"tensorflow 2.3.0 can't load libcudnn.so.7"
}

@test "of two extras that each name a cuDNN, the one that is installed counts" {
    with_gpu
    cudnn_wheel 8.9.7.29
    framework "$SITE/jaxlib/xla.so" "$SITE/nvidia/cudnn/lib/libcudnn.so.8" "$(rpath '$ORIGIN/../nvidia/cudnn/lib')"
    wheel jaxlib 0.4.23 jaxlib "nvidia-cudnn-cu11>=8.8; extra == 'cuda11_pip'"$'\n'"Requires-Dist: nvidia-cudnn-cu12>=8.9; extra == 'cuda12_pip'"
    works "$PYTHON" import "$SITE/jaxlib/xla.so" train
    healthy
}

@test "a wheel whose files are gone is reinstalled, and somebody else's environment is left alone" {
    with_gpu
    cudnn_wheel 9.5.1.17
    torch_wheel runpath 9.5.1.17
    rm -r "$SITE/nvidia"
    mkdir -p other/conda-meta
    cudnn "$HERE/other/lib" 9.1.0
    conda_package "$HERE/other" cudnn 9.1.0 'lib/*'
    LD_LIBRARY_PATH+=:$HERE/other/lib works "$PYTHON" import "$TORCH" train
    has "$(finding cudnn-mismatch .fix.command)" "$PIP install --force-reinstall --no-deps nvidia-cudnn-cu12==9.5.1.17 && export"
    rm -r "$SITE"/nvidia_cudnn*
    LD_LIBRARY_PATH+=:$HERE/other/lib works "$PYTHON" import "$TORCH" train
    has "$(finding cudnn-mismatch .fix.command)" "$PIP install nvidia-cudnn-cu12==9.5.1.17 && export"
}

@test "an extension for another PyTorch is named with it, and is a note if the job does without" {
    local extension=$SITE/flash_attn/flash_attn_2_cuda.so
    cpu_torch 2.5.1
    c "$extension" -Wl,-z,now <<<'int f(void) { return _ZN3c105ErrorC2Ev(); }'
    wheel flash-attn 2.7.0 flash_attn
    fails "$PYTHON" global "$TORCH" import "$extension"
    problems error:extension-mismatch
    has "$(finding extension-mismatch .message)" "flash-attn 2.7.0 was built against another release than the torch 2.5.1"
    works "$PYTHON" global "$TORCH" try "$extension"
    healthy
}

@test "a toolkit's cuBLASLt under a wheel's cuBLAS is mixed, and the fix parts them" {
    local own=$SITE/nvidia/cublas/lib
    empty_library "$own/libcublasLt.so.12"
    empty_library "$own/libcublas.so.12" "$own/libcublasLt.so.12" "$(runpath '$ORIGIN')"
    wheel nvidia-cublas-cu12 12.4.5.8 nvidia/cublas
    library "$HERE/toolkit/libcublasLt.so.12.1.3.1" libcublasLt.so.12 -x c /dev/null -x none
    export LD_LIBRARY_PATH=$HERE/toolkit
    works "$PYTHON" import "$own/libcublas.so.12"
    problems warning:library-mixed
    apply_fix library-mixed
    works "$PYTHON" import "$own/libcublas.so.12"
    healthy
}

@test "doctor finds ./.venv by itself, says so, and names its CPU build" {
    watches_no_job
    venv "$HERE/.venv"
    cpu_torch 2.5.1+cpu
    with_module 550.54.14
    cudnnwatch doctor
    in_order "$status $out" "0 Installed, as seen from $HERE/.venv/bin/python" "note[cpu-build]: torch 2.5.1+cpu"
}

@test "loads and findings carry the package that asked, through cuDNN's parts and the driver" {
    with_gpu
    cudnn_wheel 9.1.0.70
    torch_wheel rpath 9.5.1.17
    echo uv >"$SITE/torch-2.5.1.dist-info/INSTALLER"
    STANDIN_CREATE=4000 fails "$PYTHON" import "$TORCH" train
    local torch='{"name":"torch","version":"2.5.1","manager":"uv"}'
    equal "$(report '[.processes[].libraries[].package] | unique | tojson')" "[$torch]"
    equal "$(finding cudnn-mismatch '.package | tojson') $(finding init-failed .package.name)" "$torch torch"
    works "$PYTHON" import libcuda.so.1
    equal "$(events load .package)" null
}
