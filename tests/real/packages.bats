#!/usr/bin/env bats
# Real packages of the wrong build, each cured by running the printed command with the real pip.
# shellcheck disable=SC2016 # for an inner shell
load real

# ON_GPU runs a command where NVIDIA's kernel module seems to be loaded.
prepare() {
    unshare -rm true || skip "needs a private mount namespace"
    ON_GPU=(unshare -rm sh -c 'mount -t tmpfs none /proc/driver && mkdir /proc/driver/nvidia &&
        echo "NVRM version: 550.54.14" >/proc/driver/nvidia/version && exec "$@"' -)
}

pip() { "$PYTHON" -m pip -q "$@"; }

has_cuda_provider() {
    works "${ON_GPU[@]}" "$PYTHON" -c 'import onnxruntime as o; print("CUDAExecutionProvider" in o.get_available_providers())'
    equal "$out" "$1"
}

@test "onnxruntime on top of onnxruntime-gpu, and then by itself" {
    copy_of onnxruntime
    pip install onnxruntime==1.23.2
    has_cuda_provider False
    problems warning:package-clash
    apply_fix package-clash
    has_cuda_provider True
    lacks "$err" cudnnwatch
    pip uninstall -y onnxruntime-gpu && pip install onnxruntime==1.23.2
    has_cuda_provider False
    apply_fix cpu-build
    has_cuda_provider True
    equal "$(finding cpu-build .code)" ""
}

@test "JAX without its plugin" {
    copy_of jax
    pip uninstall -y jax-cuda12-plugin jax-cuda12-pjrt
    works "${ON_GPU[@]}" "$PYTHON" -c 'import jax'
    equal "$(finding gpu-not-used .cause)" cpu-build
    apply_fix cpu-build
    works "${ON_GPU[@]}" "$PYTHON" -c 'import jax, jax_plugins.xla_cuda12'
    equal "$(finding cpu-build .code)" ""
}

@test "no GPU build is taken for one without CUDA" {
    for each in torch_wheel:torch torch_conda:torch tensorflow_wheel:tensorflow tensorflow_conda:tensorflow; do
        watch "${ON_GPU[@]}" "$(real "${each%:*}")/bin/python" -c "import ${each#*:}"
        equal "$status $(report '.processes | length') $(finding cpu-build .code)" "0 1 "
    done
}

@test "ONNX Runtime without two of its CUDA libraries is cured by one line" {
    copy_of onnxruntime
    pip uninstall -y nvidia-curand-cu12 nvidia-cufft-cu12
    LD_LIBRARY_PATH=$(printf '%s:' "$SITE"/nvidia/*/lib)
    export LD_LIBRARY_PATH
    works "${ON_GPU[@]}" "$PYTHON" "$TESTS/real/onnx_job.py"
    has "$err" "Failed to load library"
    has "$(finding library-missing .fix.command)" "onnxruntime-gpu[cuda]==1.23.2"
    apply_fix library-missing
    works "${ON_GPU[@]}" "$PYTHON" "$TESTS/real/onnx_job.py"
    lacks "$err" "Failed to load library"
}

@test "torchvision for another PyTorch" {
    copy_of torch_wheel
    pip install --no-deps torchvision==0.16.2
    fails "$PYTHON" -c 'import os, torch; torch.ops.load_library(os.environ["SITE"] + "/torchvision/_C.so")'
    has "$err" "undefined symbol"
    equal "$(finding extension-mismatch .message)" \
        "torchvision 0.16.2 was built against another release than the torch 2.5.1 that is installed"
}

@test "CuPy for CUDA 12, where the machine has 13" {
    PYTHON=$HERE/env/bin/python
    python3 -m venv env && pip install cupy-cuda12x==13.6.0 'nvidia-cuda-nvrtc==13.*'
    LD_LIBRARY_PATH=$(echo "$HERE"/env/lib/python3*/site-packages/nvidia/cu13/lib)
    export LD_LIBRARY_PATH
    local job='from cupy_backends.cuda.libs import nvrtc; print(nvrtc.getVersion()[0])'
    fails "$PYTHON" -c "$job"
    has "$(finding library-missing .message)" "cupy-cuda12x 13.6.0 can't load libnvrtc.so.12"
    apply_fix library-missing
    works "$PYTHON" -c "$job"
    equal "$out" 13
}
