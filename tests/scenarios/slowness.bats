#!/usr/bin/env bats
# Where the start went, and what is known to slow a GPU.
load ../helpers

prepare() {
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    compile "$HERE/host" "$STANDINS/host.c"
}

@test "the driver's start inside cudnnCreate counts for the driver" {
    STANDIN_INIT_MS=100 works ./host import libcudnn.so.7 call cudnnCreate with cudnnBackendExecute 0
    equal "$(report '.processes[0].timings | .driver >= 0.1 and .first_gpu_work >= .driver + .contexts')" true
    has "$err" "s starting the driver"
    works ./host import libcudnn.so.7
    equal "$(report '.processes[0].timings.first_gpu_work')" null
}

@test "a variable for debugging is a note, with the line that removes it" {
    export CUDA_LAUNCH_BLOCKING=1
    works ./host import libcuda.so.1 call cuLaunchKernel
    healthy
    apply_fix gpu-slowed
    works ./host import libcuda.so.1 call cuLaunchKernel
    equal "$(report '.findings | length')" 0
}

@test "searches that never end are noted, and those of a start are not" {
    c job driver/libcudnn.so.7 <<'C'
int main(int count, char **words) {
    for (int i = 0; i < 400; i++)
        cudnnFindConvolutionForwardAlgorithm();
    for (int i = atoi(words[1]); i > 0; i--)
        cudnnBackendExecute(0, NULL);
    return 0;
}
C
    works ./job 400
    has "$(finding gpu-slowed .message)" "searched for an algorithm 400 times"
    works ./job 40000
    equal "$(report '"\(.processes[0].timings.searches) \(.findings | length)"')" "400 0"
}

@test "a cuDNN that has to be compiled for the GPU has not hung" {
    watches_no_job
    needs_native
    cudnn "$HERE/old" 8.0.5
    STANDIN_CAPABILITY=90 STANDIN_CONVOLVE=hang json smoke --timeout 1 --cudnn old/libcudnn.so.8
    equal "$status $(report '.smoke[0].result')" "4 inconclusive"
    has "$(finding gpu-slowed .message)" "cuDNN 8.0.5 has only PTX for this GPU"
}

@test "under run a variable from the shell is not put down to a script" {
    CUDA_LAUNCH_BLOCKING=1 json run ./host import libcuda.so.1 call cuLaunchKernel
    equal "$(finding gpu-slowed .fix.command)" "unset CUDA_LAUNCH_BLOCKING"
}
