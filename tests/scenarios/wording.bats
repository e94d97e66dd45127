#!/usr/bin/env bats
# What a report says of causes, and what it keeps to itself.
load ../helpers

@test "ignoring a finding hides it, and changes no other's cause" {
    cudnn "$HERE/lib" 7.6.5
    stub_driver "$HERE/lib" && ln -s libcuda.so lib/libcuda.so.1
    program "$HERE/job" lib/libcudnn.so.7
    export LD_LIBRARY_PATH=$HERE/lib
    causes() { report '[.findings[] | "\(.code):\(.cause)"] | join(" ")'; }
    fails ./job
    equal "$(causes)" "driver-stub:null init-failed:driver-stub gpu-not-used:driver-stub"
    CUDNNWATCH_IGNORE=driver-stub json report logs
    equal "$(causes)" "init-failed:driver-stub gpu-not-used:driver-stub"
    CUDNNWATCH_IGNORE=driver-stub fails ./job
    equal "$(causes)" "init-failed:driver-stub gpu-not-used:driver-stub"
    lacks "$err" "[driver-stub]"
}

@test "the cause of a failed smoke test comes first, though it is only a note" {
    watches_no_job
    needs_no_cuda
    cudnn "$HERE/lib" 7.6.5
    cudnnwatch smoke --cudnn lib/libcudnn.so.7
    in_order "$out" "note[driver-missing]" "error[smoke-failed]"
}

@test "Markdown masks a user called nvidia in paths, in no package's name, and its fix still works" {
    with_gpu
    needs_no_cuda
    venv "$HERE/my data/nvidia/env"
    cudnn_wheel 9.3.0.75
    tensorflow_wheel 2.18.0 9
    unset USER
    LOGNAME=nvidia fails "$PYTHON" import "$TF" train
    LOGNAME='' cudnnwatch report --format markdown logs
    has "$out" "data/USER/env/lib/python3.11/site-packages/nvidia/cudnn/lib"
    has "$out" "nvidia-cudnn-cu12"
    lacks "$out" "nvidia/env"
    LOGNAME=nvidia eval "$(sed -n 's/^    //p' .out)"
    works "$PYTHON" import "$TF" train
}
