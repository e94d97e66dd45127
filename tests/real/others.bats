#!/usr/bin/env bats
# Real OpenCV, Paddle, llama.cpp, TensorFlow and today's ONNX Runtime, each healthy and broken.
load machine

@test "OpenCV with CUDA, from C++" {
    local opencv
    opencv=$(real opencv_cuda)
    g++ -x c++ -o app - -x none -I "$opencv/include/opencv4" -L "$opencv/lib" -lopencv_{core,dnn} \
        "$(runpath "$opencv/lib")" -Wl,--allow-shlib-undefined <<'C'
#include <iostream>
#include <opencv2/core/cuda.hpp>
#include <opencv2/dnn.hpp>
int main() { std::cout << cv::dnn::Net().empty() << " " << cv::cuda::getCudaEnabledDeviceCount() << "\n"; }
C
    agrees_with_loader ./app
    doctor_finds_same ./app
    mkdir old && ln -s "$(real cudnn9)"/lib/libcudnn*.so.9 old/
    LD_LIBRARY_PATH+=:$HERE/old
    works ./app
    problems warning:cuda-major-mismatch warning:cudnn-mismatch
    doctor_finds_same ./app
    apply_fix cudnn-mismatch
    works ./app
    healthy
    with_module 595.45.04
    works ./app
    equal "$(finding cpu-build .code)" ""
}

@test "OpenCV from PyPI" {
    with_module 595.45.04
    works "$(real opencv_wheel)/bin/python" -c 'import cv2'
    equal "$err $(finding cpu-build .package.name)" " opencv-python-headless"
    json doctor "$(real opencv_wheel)"
    equal "$status $(finding cpu-build .package.name)" "0 opencv-python-headless"
}

@test "Paddle without cuDNN and cuBLAS gets both, and its links" {
    copy_of paddle
    local job='import paddle; print(paddle.base.core.cudnn_version())'
    watch "$PYTHON" -c "$job"
    has "$(finding library-missing .message)" "paddlepaddle-gpu 2.6.2 can't load libcudnn.so"
    json doctor "$PYTHON"
    problems error:library-missing
    apply_fix library-missing
    works "$PYTHON" -c "$job"
    has "$out" 89
    healthy
    doctor_finds_same "$PYTHON"
}

@test "ONNX Runtime for CUDA 13, without its libraries" {
    copy_of onnxruntime_today
    works "$PYTHON" "$TESTS/real/onnx_job.py"
    has "$err" "Failed to load library"
    problems error:library-missing
    doctor_finds_same "$PYTHON"
    apply_fix library-missing
    works "$PYTHON" "$TESTS/real/onnx_job.py"
    lacks "$err" "Failed to load library"
    healthy
    doctor_finds_same "$PYTHON"
    pip uninstall -y nvidia-cudnn-cu13
    json doctor "$PYTHON"
    has "$status $(finding library-missing .message)" "3 onnxruntime-gpu 1.32.0 can't load libcudnn.so.9"
}

@test "the same on a driver for CUDA 12 is swapped" {
    copy_of onnxruntime_today
    made_by_uv
    real_driver 12
    works "$PYTHON" "$TESTS/real/onnx_job.py"
    apply_fix library-missing
    works "$PYTHON" "$TESTS/real/onnx_job.py"
    lacks "$err" "Failed to load library"
    healthy
}

@test "conda's llama.cpp for the CPU, and then without cuBLAS" {
    conda_copy 'llama.cpp=7880=cpu*'
    export CONDA_OVERRIDE_CUDA=12.9
    real_driver 12
    with_module 575.57.08
    works "$PREFIX/bin/llama-server" --version
    has "$err" "note[cpu-build]: llama.cpp 7880 is built without CUDA"
    apply_fix cpu-build
    works "$PREFIX/bin/llama-server" --version
    has "$(events load '"\(.family) \(.package.name)"')" "cublas llama.cpp"
    micromamba remove -q -y -p "$PREFIX" --force libcublas
    json run "$PREFIX/bin/llama-server" --version
    has "$status $(finding library-missing .message)" "127 llama.cpp 7880 can't load libcublas.so.12"
    doctor_finds_same "$PREFIX/bin/llama-server"
    apply_fix library-missing
    works "$PREFIX/bin/llama-server" --version
}

@test "TensorFlow without cuSOLVER, and then without any of its CUDA" {
    copy_of tensorflow_wheel
    made_by_uv
    json doctor "$PYTHON"
    problems ""
    pip uninstall -y nvidia-cusolver-cu12
    json doctor "$PYTHON"
    has "$status $(finding library-missing .message)" "3 tensorflow 2.18.0 can't load libcusolver.so.11"
    pip uninstall -y nvidia-{cuda-runtime,cufft}-cu12
    works "$PYTHON" -c 'import tensorflow as tf; tf.config.list_physical_devices()'
    has "$(finding library-missing .fix.command)" "'tensorflow[and-cuda]==2.18.0'"
    apply_fix library-missing
    works "$PYTHON" -c 'import tensorflow as tf; tf.config.list_physical_devices()'
    healthy
    doctor_finds_same "$PYTHON"
}
