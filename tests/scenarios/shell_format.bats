#!/usr/bin/env bats
# --format shell cures what the environment can cure, and runs nothing else.
load ../helpers

prepare() {
    needs_no_cuda
    with_gpu
}

cure() { eval "$("$COMMAND" doctor --format shell "$@")"; }
commands() { grep -v '^#' "$1" || true; }

@test "a stub and a library off the path are cured by one line, and a second time there is nothing to do" {
    venv "$HERE/env"
    onnxruntime_wheel
    cudart "$HERE/driver" 12.4
    framework "$SITE/torch/lib/libtorch_cuda.so" "$SITE/nvidia/cudnn/lib/libcudnn.so.9" "$(rpath "$SITE/nvidia/cudnn/lib")"
    wheel torch 2.5.1 torch
    stub_driver "$HERE/stubs" && ln -s libcuda.so stubs/libcuda.so.1
    LD_LIBRARY_PATH=$HERE/stubs:$LD_LIBRARY_PATH
    cudnnwatch doctor --format shell env
    equal "$status $(commands .out | wc -l)" "3 1"
    cure env
    json run --require-gpu --fail-on warning "$PYTHON" import "$ORT" call session
    equal "$status" 0
    cudnnwatch doctor --format shell env
    equal "$status $(commands .out)" "0 "
}

@test "any path stays text" {
    venv "$HERE/"$'a b\'"$(touch ran)`touch ran` && touch ran\ntouch ran #\\'
    onnxruntime_wheel
    cudnnwatch run --format shell --output fix.sh "$PYTHON" import "$ORT" call session
    # shellcheck disable=SC1091 # the test has just made it
    source fix.sh
    [[ ! -e ran ]] || complain "a path was run"
    json run --require-gpu "$PYTHON" import "$ORT" call session
    equal "$status" 0
}

@test "a path stays text in a shell without \$'...', too" {
    watches_no_job
    venv "$HERE/"$'a\t\'$(touch ran)\''
    onnxruntime_wheel
    cudnnwatch doctor --format shell "$PYTHON"
    has "$out" "export LD_LIBRARY_PATH="
    sh -c "$out" || true
    [[ ! -e ran ]] || complain "a path was run"
}

@test "a path that is not UTF-8 is not given in a damaged form" {
    venv "$HERE/"$'caf\xe9'
    onnxruntime_wheel
    cudnnwatch run --format shell --output fix.sh "$PYTHON" import "$ORT" call session
    equal "$(commands fix.sh)" ""
    has "$(<fix.sh)" "# leaves error[library-unreachable]"
}

@test "a fix that installs a package is only a comment" {
    watches_no_job
    venv "$HERE/env"
    cudnn_wheel 9.1.0.70
    torch_wheel rpath 9.5.1.17
    cudnnwatch doctor --format shell env
    equal "$(commands .out)" ""
    in_order "$out" "# leaves warning[cudnn-mismatch]" "pip install"
    cudnnwatch report --format shell .
    has "$status $err" "125 cudnnwatch: --format shell is for run and doctor"
}

@test "of two fixes that would undo each other, one is left out" {
    for version in 9.1.0 9.5.1; do
        cudnn "$HERE/$version/lib" "$version"
        program "$HERE/$version/bin/job" '-DOPENS="libcudnn.so.9"'
    done
    cudnnwatch run --format shell --output fix.sh sh -c '9.1.0/bin/job; 9.5.1/bin/job'
    equal "$(commands fix.sh | grep -o '/9\.[0-9.]*/lib' | wc -l)" 1
    has "$(<fix.sh)" "would undo another's"
}
