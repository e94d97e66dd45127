#!/usr/bin/env bats
# `doctor` gives the error that `run` gives, and says what it skipped.
# shellcheck disable=SC2016 # for the loader to expand
load ../packages

@test "doctor finds ./.venv by itself, says so, and names its CPU build" {
    watches_no_job
    venv "$HERE/.venv"
    cpu_torch 2.5.1+cpu
    with_module 550.54.14
    cudnnwatch doctor
    in_order "$status $out" "0 Installed, as seen from $HERE/.venv/bin/python (the .venv in this folder)" "note[cpu-build]: torch 2.5.1+cpu"
}

errors() { report '[.findings[] | select(.severity == "error") | "\(.code): \(.message)"] | join("; ")'; }

agrees() { # STEPS...
    fails "$PYTHON" "$@"
    local observed
    observed=$(errors)
    json doctor "$PYTHON"
    equal "$status $(errors)" "3 $observed"
}

opener() { # FILE NAME ARGUMENTS...
    c "$1" "${@:3}" <<<"int train(void) { return !dlopen(\"$2\", RTLD_NOW) && dlerror(); }"
}

@test "TensorRT 8.5 as pip installs it is given cuDNN 8 in place of the 9 that came for it" {
    with_gpu
    cudnn_wheel 9.10.2.21 11
    empty_library "$SITE/tensorrt/libnvinfer.so.8"
    lacking "$SITE/tensorrt/libnvinfer_plugin.so.8" libcudnn.so.8
    wheel tensorrt 8.5.3.1 tensorrt nvidia-cudnn-cu11
    agrees import "$SITE/tensorrt/libnvinfer_plugin.so.8"
    has "$(finding library-missing .fix.command)" "$PIP install 'nvidia-cudnn-cu11>=8.6,<9'"
}

@test "ONNX Runtime without the cuDNN that it opens" {
    with_gpu
    opener "$SITE/onnxruntime/capi/libonnxruntime_providers_cuda.so" libcudnn.so.9
    wheel onnxruntime-gpu 1.32.0 onnxruntime 'nvidia-cudnn-cu13~=9.0; extra == "cudnn"'
    agrees import "$SITE/onnxruntime/capi/libonnxruntime_providers_cuda.so" train
}

@test "TensorFlow without cuSOLVER" {
    with_gpu
    cudart "$HERE/driver" 12.5
    cudnn "$HERE/driver" 9.3.0
    opener "$SITE/tensorflow/libtensorflow_framework.so.2" libcusolver.so.11
    wheel tensorflow 2.18.0 tensorflow
    agrees import "$SITE/tensorflow/libtensorflow_framework.so.2" train
}

@test "CTranslate2 without cuBLAS 12" {
    with_gpu
    opener "$SITE/ctranslate2/_ext.so" libcublas.so.12
    wheel ctranslate2 4.9.4 ctranslate2
    agrees import "$SITE/ctranslate2/_ext.so" train
    rm -r driver
    json doctor "$PYTHON"
    equal "$status $(errors)" "0 "
}

@test "an extension is at fault only if none of its files would load" {
    cpu_torch 2.5.1+cpu
    c "$SITE/flash_attn/old.so" "$TORCH" -Wl,-z,now <<<'int f(void) { return _ZN3c105ErrorC2Ev(); }'
    wheel flash-attn 2.7.0 flash_attn
    agrees global "$TORCH" import "$SITE/flash_attn/old.so"
    empty_library "$SITE/flash_attn/other.so" "$TORCH"
    wheel flash-attn 2.7.0 flash_attn
    json doctor "$PYTHON"
    equal "$status $(report '.remarks[]')" "0 torch 2.5.1+cpu is built without CUDA"
}

@test "a package without a row has its unmet need reported, and is named as skipped" {
    watches_no_job
    with_gpu
    plain_wheel acme 1.0 'nvidia-cudnn-cu12>=9.1'
    plain_wheel spconv-cu120 2.3.6
    json doctor "$PYTHON"
    has "$status $(errors)" "3 library-missing: acme 1.0 can't load libcudnn.so.9"
    cudnn_wheel 9.1.0.70
    json doctor "$PYTHON"
    has "$status $(report '.remarks[]')" "0 skipped: what acme 1.0 and spconv-cu120 2.3.6 will load"
}

@test "a program's plugins are followed" {
    watches_no_job
    with_gpu
    empty_library "$HERE/lib/libggml.so.0"
    lacking "$HERE/lib/libggml-cuda.so" libcublas.so.12
    c server lib/libggml.so.0 "$(rpath "$HERE/lib")" <<<'int main(void) { return 0; }'
    json doctor ./server
    has "$status $(errors)" "3 library-missing: libggml-cuda.so can't load libcublas.so.12"
}

@test "for a CUDA program without cuDNN it still starts the driver, and says what it skipped" {
    watches_no_job
    with_smoke
    with_gpu
    cudart "$HERE/driver" 12.4
    c app driver/libcudart.so.12 <<<'int main(void) { return 0; }'
    cudnnwatch doctor ./app
    in_order "$status $out" "skipped: the smoke test's convolution for app" "the driver starts, and sees GPU 0 (Stand-in A"
    equal "$status" 0
    STANDIN_INIT=100 json doctor ./app
    equal "$status $(finding smoke-failed .cause)" "3 no-device"
}
