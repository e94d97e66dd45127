#!/usr/bin/env bats
# --baseline: a good run against a bad one.
load ../helpers

# A TensorFlow with a cuDNN of its own, and a driver beside the environment.
install_at() { # FOLDER [TENSORFLOW]
    driver "$HERE/$1/driver"
    export LD_LIBRARY_PATH=$HERE/$1/driver
    venv "$HERE/$1/env"
    cudnn_wheel 9.3.0.75
    tensorflow_wheel "${2:-2.18.0}" 9 -DBUILT=90300 "$(runpath "\$ORIGIN/../nvidia/cudnn/lib")"
}

prepare() {
    install_at good
    cudnnwatch run --dir good-logs "$PYTHON" import "$TF" train
}

against_good() { json run --baseline good-logs "$@" "$PYTHON" import "$TF" train; }
changes() { report '.changes[] | "\(.what): \(.before) -> \(.after)"'; }

@test "the same job under another prefix does not differ" {
    install_at "some/where else"
    against_good
    equal "$status $(report '"\(.gpu) \(.changes)"')" "0 used []"
    cudnnwatch run --baseline good-logs "$PYTHON" import "$TF" train
    has "$err" "nothing differs from the baseline"
}

@test "the library that broke the job comes before a package and a variable that did not, in every format" {
    install_at bad 2.18.1
    wheel numpy 2.1.0 tensorflow/libtensorflow_framework.so && : >"$SITE/numpy-2.1.0.dist-info/RECORD"
    cudnn "$HERE/toolkit" 9.1.0
    export LD_LIBRARY_PATH=$HERE/toolkit:$LD_LIBRARY_PATH CUDA_MODULE_LOADING=LAZY
    against_good --dir logs
    equal "$(changes | cut -d: -f1 | paste -sd,)" "cuDNN,LD_LIBRARY_PATH,tensorflow,the folder of cuDNN,CUDA_MODULE_LOADING,numpy,use of the GPU"
    equal "$(changes | head -n 1)" "cuDNN: 9.3.0 -> 9.1.0"
    has "$(changes)" "numpy: null -> 2.1.0"
    for format in text markdown junit github; do
        cudnnwatch report --format "$format" --baseline good-logs logs
        in_order "${out#*aseline}" 9.3.0 2.18.1
        in_order "${out#*aseline}" 2.18.1 LAZY
    done
    cudnnwatch run --format shell --baseline good-logs "$PYTHON" import "$TF" train
    in_order "$err" "#   cuDNN: 9.3.0 -> 9.1.0" LAZY
}

@test "a hidden GPU comes first, and another GPU, driver and start-up time are told" {
    install_at bad 2.18.1
    CUDA_VISIBLE_DEVICES='' against_good
    equal "$(changes | head -n 1)" "CUDA_VISIBLE_DEVICES: null -> "
    driver "$HERE/bad/driver" 590.48.01
    STANDIN_INIT_MS=1200 against_good
    in_order "$(changes)" "driver: 580.65.06 -> 590.48.01" "time spent starting the driver: 0.0 s -> "
    with_smoke
    cudnnwatch run --dir on-a "$PYTHON" import "$TF" train
    CUDA_VISIBLE_DEVICES=1 json run --baseline on-a "$PYTHON" import "$TF" train
    has "$(changes)" "GPU: Stand-in A -> Stand-in B"
}

@test "released logs serve as far as they go, and their findings count for nothing" {
    against_good --baseline "$TESTS/logs/schema-1/mismatch" --fail-on warning
    equal "$status" 0
    problems ""
    has "$(changes)" "cuDNN: 8.0.5 -> 9.3.0"
    lacks "$(changes)" "tensorflow: "
    has "$(report '.remarks[]')" "list no packages"
}

@test "a baseline without logs is refused before the job runs" {
    watches_no_job
    mkdir empty
    for folder in absent empty; do
        cudnnwatch run --baseline "$folder" echo ran
        equal "$status$out" 125
        has "$err" "$folder"
    done
}

@test "Markdown holds the system, the driver, the GPU and the related packages" {
    with_smoke
    wheel requests 2.32.0 tensorflow && : >"$SITE/requests-2.32.0.dist-info/RECORD"
    for command in run doctor; do
        if [[ $command == run ]]; then set -- import "$TF" train; else set --; fi
        cudnnwatch "$command" --format markdown --output - "$PYTHON" "$@"
        for fact in "glibc: $(getconf GNU_LIBC_VERSION | cut -d' ' -f2)" "driver: 580.65.06" "GPU: Stand-in A" \
            "tensorflow 2.18.0" "nvidia-cudnn-cu12 9.3.0.75"; do
            has "$out" "- $fact"
        done
        has "${out//\\/}" "- system: $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)"
        lacks "$out" requests
    done
}

@test "a variable is compared even if it keeps the job from asking for CUDA" {
    watches_no_job
    CUDA_VISIBLE_DEVICES=-1 json run --baseline good-logs true
    equal "$(changes | head -n 1)" "CUDA_VISIBLE_DEVICES: null -> -1"
}

@test "a run may not write into its own baseline" {
    watches_no_job
    cudnnwatch run --baseline good-logs --dir ./good-logs/ touch ran
    has "$status $err" "125 cudnnwatch: this run's logs would go into the baseline"
    [[ ! -e ran ]]
}

@test "of a long path, the text names only the folders that differ" {
    LD_LIBRARY_PATH=/opt/new:$LD_LIBRARY_PATH cudnnwatch run --baseline good-logs "$PYTHON" import "$TF" train
    has "$err" $'  LD_LIBRARY_PATH has gained /opt/new\n'
    has "$err" "the job used the GPU: "
}

@test "in a folder that is used again, a fault that has gone is said to be an earlier run's" {
    CUDNNWATCH_BUILT_WITH=cudnn=9.9.0 cudnnwatch run --dir logs "$PYTHON" import "$TF" train
    cudnnwatch run --dir logs "$PYTHON" import "$TF" train
    cudnnwatch report logs
    in_order "$out" "error[cudnn-mismatch]" "of an earlier run than the last"
}
