#!/usr/bin/env bats
# Real cuDNN 7, 8 and 9, and the toolkit's stub, on a machine without a driver.
load real

prepare() {
    compile "$HERE/host" "$STANDINS/host.c"
    launch ./host import libcuda.so.1
    ((status != 0)) || skip "this machine has a driver"
}

@test "each version is read from the file, and is what the library says" {
    for expected in 7:7.6.5:7605 8:8.0.5:8005 9:9.2.1:90201; do
        IFS=: read -r major version number <<<"$expected"
        # Copied under their sonames, as in a wheel, the files have no version in their names.
        mkdir "$major" && cp -lL "$(real "cudnn$major")"/lib/*.so."$major" "$major/" 2>/dev/null ||
            cp -L "$(real "cudnn$major")"/lib/*.so."$major" "$major/"
        agrees_with_loader ./host import "$major/libcudnn.so.$major" call cudnnGetVersion
        equal "$(events load '"\(.version) \(.version_source)"' | sort -u)" "$version binary"
        has "$out" "$number"
    done
}

@test "without a driver the handle fails, and so does the smoke test, at 'driver'" {
    with_smoke
    for major in 7 8 9; do
        works ./host import "$(real "cudnn$major")/lib/libcudnn.so.$major" call cudnnCreate
        problems warning:driver-missing error:init-failed error:smoke-failed
        equal "$(finding init-failed .cause) $(events smoke .stage)" "driver-missing driver"
    done
    has "$(finding init-failed .message)" NOT_INITIALIZED
}

@test "parts of two releases are mixed, and the fix parts them" {
    local own job
    own=$(echo "$(real torch_wheel)"/lib/python3*/site-packages/nvidia/cudnn/lib)
    mkdir other && ln -s "$(real cudnn9)/lib/libcudnn_graph.so.9" other/
    export LD_LIBRARY_PATH=$HERE/other
    job=(./host import "$own/libcudnn.so.9" call cudnnGetVersion call cudnnOpsVersionCheck)
    unchanged "${job[@]}"
    lacks "$out" "cudnnOpsVersionCheck: 0"
    equal "$(report '.findings[0] | "\(.severity):\(.code)"')" error:cudnn-mixed
    apply_fix cudnn-mixed
    works "${job[@]}"
    has "$out" "cudnnOpsVersionCheck: 0"
    healthy
}

@test "the toolkit's stub as the driver, under real PyTorch" {
    mkdir stubs && ln -s "$(real stub)"/targets/*/lib/stubs/libcuda.so stubs/libcuda.so.1
    export LD_LIBRARY_PATH=$HERE/stubs
    with_gpu
    local job=("$(real torch_wheel)/bin/python" -c 'import ctypes, torch; print(ctypes.CDLL("libcuda.so.1").cuInit(0))')
    works "${job[@]}"
    equal "$out" 34
    problems error:driver-stub
    apply_fix driver-stub
    works "${job[@]}"
    equal "$out" 0
    healthy
}

@test "a real static cudart reaches the driver through the watcher" {
    with_gpu
    c job "$(real stub)"/targets/*/lib/libcudart_static.a -lrt <<<'int main(void) { int n; printf("%d", cudaGetDeviceCount(&n)); return 0; }'
    works ./job
    has "$(calls cuGetProcAddress_v2 .caller)" "$HERE/job"
    has "$(events call .function)" cuDriverGetVersion
}
