#!/usr/bin/env bats
# Real TensorFlow and JAX. A stand-in driver makes them believe in a GPU, so that they load cuDNN.
load real

LIST='import tensorflow as tf; print(len(tf.config.list_physical_devices("GPU")))'

@test "conda's 2.6.2, with a GPU and without" {
    local python
    python=$(real tensorflow_conda)/bin/python
    agrees_with_loader "$python" -c "$LIST"
    with_gpu
    agrees_with_loader "$python" -c "$LIST"
    equal "$out" 1
    doctor_agrees "$python"
}

@test "2.6.2 made to bind cuDNN 8.0.5 is told as it loads it" {
    local python
    python=$(real tensorflow_conda)/bin/python
    with_gpu
    # Its RPATH beats LD_LIBRARY_PATH, so only a preload can bring this about.
    PRELOAD=$(real cudnn8)/lib/libcudnn.so.8 works "$python" -c "$LIST"
    problems warning:cudnn-mismatch
    equal "$(finding cudnn-mismatch .message)" "tensorflow 2.6.2 needs cuDNN 8.2 or a newer 8.x, and got the older 8.0.5"
    equal "$(finding cudnn-mismatch .fix.command)" "unset LD_PRELOAD"
}

@test "the 2.18 wheel, healthy and then with an older cuDNN, for CUDA 11, on LD_LIBRARY_PATH" {
    local python
    python=$(real tensorflow_wheel)/bin/python
    with_gpu
    agrees_with_loader "$python" -c "$LIST"
    doctor_agrees "$python"
    LD_LIBRARY_PATH+=:$(real cudnn9)/lib
    works "$python" -c "$LIST"
    problems warning:cuda-major-mismatch warning:cudnn-mismatch
    doctor_agrees "$python"
    apply_fix cudnn-mismatch
    works "$python" -c "$LIST"
    healthy
}

@test "JAX without a GPU" {
    agrees_with_loader "$(real jax)/bin/python" -c 'import jax
from jax_cuda12_plugin import _versions as v
print(v.cudnn_get_version(), jax.numpy.ones(3).sum())'
    doctor_agrees "$(real jax)/bin/python"
}
