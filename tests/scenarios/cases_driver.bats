#!/usr/bin/env bats
# Faults from the field in the driver and the GPU.
load ../helpers

prepare() {
    needs_no_cuda
    venv "$HERE/env"
    cudnn_wheel 9.1.0.70
    torch_wheel rpath 9.1.0.70
    job=("$PYTHON" import "$TORCH" train)
}

@test "the toolkit's stub is on the path" {
    stub_driver "$HERE/stubs"
    export LD_LIBRARY_PATH=$HERE/stubs
    with_gpu
    works "${job[@]}"
    healthy
    ln -s libcuda.so stubs/libcuda.so.1
    fails "${job[@]}"
    problems error:driver-stub error:init-failed
    equal "$(finding init-failed .cause)" driver-stub
    in_order "$err" "error[driver-stub]" "error[init-failed]"
    apply_fix driver-stub
    equal "$LD_LIBRARY_PATH" "$HERE/driver"
    works "${job[@]}"
    healthy
}

@test "a compat driver is older than the host's" {
    driver "$HERE/cuda/compat" 530.30.02 -DINIT_STATUS=803
    export LD_LIBRARY_PATH=$HERE/cuda/compat
    with_gpu
    fails "${job[@]}"
    problems error:driver-mismatch error:init-failed
    apply_fix driver-mismatch
    lacks "$LD_LIBRARY_PATH" compat
    works "${job[@]}"
    healthy
}

@test "conda's compat driver on a GPU that can't use one" {
    driver "$HERE/env/cuda-compat" 595.45.04 -DINIT_STATUS=804
    export LD_LIBRARY_PATH=$HERE/env/cuda-compat
    with_gpu
    fails "${job[@]}"
    apply_fix driver-mismatch
    lacks "$LD_LIBRARY_PATH" compat
    works "${job[@]}"
    healthy
}

@test "the driver was upgraded without a restart" {
    pretend /proc/driver nvidia/version "NVRM version: NVIDIA UNIX x86_64 Kernel Module  535.104.05  Sat Aug 19 2023"
    with_gpu 550.54.14
    STANDIN_INIT=803 fails "${job[@]}"
    has "$(finding driver-mismatch .message)" "the library is 550.54.14, the module 535.104.05"
    has "$(finding driver-mismatch .fix.text)" restart
}

@test "a Linux driver inside WSL2 hides the real one" {
    driver "$HERE/linux" 535.104.05 -DINIT_STATUS=100
    driver "$HERE/usr/lib/wsl/lib" 1.1
    export LD_LIBRARY_PATH=$HERE/linux:$HERE/usr/lib/wsl/lib WSL_DISTRO_NAME=Ubuntu
    fails "${job[@]}"
    equal "$(finding driver-mismatch '.files | join(" ")')" "$HERE/linux/libcuda.so.535.104.05 $HERE/usr/lib/wsl/lib/libcuda.so.1.1"
    lacks "$err" "install NVIDIA"
    apply_fix driver-mismatch
    works "${job[@]}"
}

@test "libcuda.so.1 is an empty file" {
    mkdir empty && : >empty/libcuda.so.1
    export LD_LIBRARY_PATH=$HERE/empty
    with_gpu
    fails "${job[@]}"
    problems error:library-broken error:init-failed
    has "$(finding library-broken .message)" "empty/libcuda.so.1 is empty"
    apply_fix library-broken
    works "${job[@]}"
}

@test "a 12.4 driver is too old for a CUDA 13 build" {
    with_gpu 550.54.14
    cudart "$HERE/driver" 13.0
    STANDIN_DRIVER_CUDA=12040 works "$PYTHON" import libcudart.so.13 call cudaGetDeviceCount
    has "$out" "cudaGetDeviceCount: 35"
    problems error:driver-too-old
    equal "$(finding driver-too-old .fix.text)" "upgrade the driver to 580 or newer, or install a build of the program for CUDA 12 or older, which driver 550.54.14 can run"
}

@test "status 999 after a suspend is put down to nvidia_uvm" {
    with_gpu
    STANDIN_INIT=999 fails "${job[@]}"
    problems error:driver-broken error:init-failed
    has "$(finding driver-broken .fix.text)" nvidia_uvm
}

@test "cuDNN 9.12 on Volta; 9.10.2 if the framework accepts it, else another build" {
    with_smoke
    with_gpu
    rm -r "$SITE"/nvidia*
    cudnn_wheel 9.12.0.46
    export STANDIN_CAPABILITY=70 STANDIN_CREATE=3007
    fails "${job[@]}"
    equal "$(finding init-failed .cause)" gpu-unsupported
    has "$(finding gpu-unsupported .message)" "compute capability 7.0"
    has "$(finding gpu-unsupported .fix.command)" nvidia-cudnn-cu12==9.10.2.21
    torch_wheel rpath 9.12.0.46
    fails "${job[@]}"
    equal "$(finding gpu-unsupported .fix.command)" null
    has "$(finding gpu-unsupported .fix.text)" "install a build of it"
}

@test "a full GPU is blamed when cudnnCreate fails with 8 MiB free" {
    with_smoke
    with_gpu
    STANDIN_CREATE=4000 STANDIN_FREE_MIB=8 fails "${job[@]}"
    problems error:gpu-memory-full error:init-failed
    equal "$(finding init-failed .cause)" gpu-memory-full
    has "$(finding gpu-memory-full .message)" "8 MiB are free"
    equal "$(report '.smoke[0].result')" inconclusive
}

@test "CUDA after fork, though not a failed free" {
    with_gpu
    cudart "$HERE/driver" 12.4
    works "$PYTHON" import libcuda.so.1 with cuInit 0 fork with cuInit 0
    has "$out" "cuInit: 3"
    problems error:cuda-after-fork
    has "$(finding cuda-after-fork .fix.text)" spawn
    STANDIN_FORKED=1 works "$PYTHON" import libcudart.so.12 call cudaGetDeviceCount fork call cudaFree
    has "$out" "cudaFree: 3"
    healthy
}

@test "a GPU that is hidden on purpose is a note; one that is absent, a warning" {
    with_gpu
    CUDA_VISIBLE_DEVICES='' fails "${job[@]}"
    equal "$(finding no-device .severity)" note
    equal "$(finding init-failed .cause)" no-device
    STANDIN_INIT=100 fails "${job[@]}"
    problems warning:no-device error:init-failed
}

@test "without a driver, cudnnCreate fails for that reason" {
    fails "${job[@]}"
    problems warning:driver-missing error:init-failed
    has "$(finding init-failed .message)" NOT_INITIALIZED
    equal "$(finding init-failed .cause)" driver-missing
}

@test "a library that something else lacks is not made the cause of cuDNN's failure" {
    with_gpu
    STANDIN_CREATE=4000 fails "$PYTHON" try libcufft.so.11 import "$TORCH" train
    equal "$(finding init-failed .cause)" null
}
