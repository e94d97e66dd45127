#!/usr/bin/env bats
# The command line: mistakes, help, and `explain`.
load ../helpers

prepare() {
    watches_no_job
    printf '#!/bin/sh\necho ran\n' >job && chmod +x job
}

@test "mistakes are refused before anything runs, with a suggestion" {
    refused() { cudnnwatch "${@:2}" && equal "$status$out" 125 && has "$err" "$1"; }
    refused "did you mean '--require-gpu'" run --requre-gpu ./job
    refused "did you mean 'cudnn-mismatch'" run --fail-on cudnn-mismach ./job
    refused "did you mean 'json'" run --format jsno ./job
    refused "did you mean 'no-device'" explain no-devcie
    refused "can't write" run --output absent/report ./job
    refused "can't make the folder" run --dir job/logs ./job
    refused "needs a command" run --require-gpu
    refused "does not take --dir" smoke --dir a
    refused "--timeout needs" smoke --timeout -1
    refused "--cudnn absent" smoke --cudnn absent
    refused "can't read absent" report absent
    cudnnwatch doctr
    has "$status $err" "127 cudnnwatch: doctr: no such command; did you mean 'cudnnwatch doctor'"
}

@test "--help has examples, and --version is the project's" {
    for name in "" run report smoke doctor explain path; do
        cudnnwatch $name --help
        has "$status $out" "Examples:"
    done
    cudnnwatch --version
    equal "$out" "cudnnwatch $(<"$TESTS/../VERSION")"
    cudnnwatch path
    equal "$out" "$WATCHER"
}

@test "the page of findings is what explain says, and every code that it has is tested" {
    cudnnwatch explain --format markdown
    equal "$(sed -n '/^## driver-stub/,$p' "$TESTS/../docs/findings.md")" "${out#$'\n'}"
    cudnnwatch explain
    while read -r code _; do
        grep -qE "(error:|warning:|finding )$code" "$TESTS"/scenarios/*.bats || complain "no scenario has $code"
    done <.out
    cudnnwatch explain 'error[CUDNN-mismatch]'
    has "$out" "Failed to get convolution algorithm"
}

@test "each entry has an example of its own finding" {
    cudnnwatch explain
    cut -d' ' -f1 .out >codes
    while read -r code; do
        cudnnwatch explain "$code"
        in_order "$out" "For example:" "[$code]: "
        in_order "$out" "[$code]: " "      fix     "
    done <codes
}

@test "explain finds the entries for a pasted message" {
    entries() { cudnnwatch explain "${@:2}" && equal "$status $(grep -xE '[a-z]+(-[a-z]+)+' .out | xargs)" "0 $1"; }
    entries gpu-unsupported "RuntimeError: CUDA error: no kernel image is available for execution on the device"
    entries gpu-unsupported NO KERNEL IMAGE is available for execution on the device
    entries "gpu-memory-full cudnn-mismatch init-failed" "UnknownError: Failed to get convolution algorithm. This is probably because"
    entries cudnn-mismatch "Loaded runtime CuDNN library: 9.1.0 but source was compiled with: 9.3.0."
    entries "library-unreachable library-missing" "ImportError: libcusparse.so.12: cannot open shared object file: No such file or directory"
    entries "library-unreachable library-missing" "Could not load libcudnn.so.8"
    entries cudnn-mixed CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH
    entries call-failed CUDNN_STATUS_EXECUTION_FAILED
    entries gpu-memory-full "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB"
    entries driver-missing "Could not find cuda drivers on your machine, GPU will not be used."
    entries driver-stub $'--- cudnnwatch: report ---\nerror[driver-stub]: the stub'
    entries no-device "cudnnwatch[41] note[no-device]: the driver sees no GPU"
    entries driver-too-old - <<<$'\xef\xbb\xbfTraceback:\r\n  CUDA driver version is\r\n insufficient for CUDA runtime version\r\n'
    entries "" "E cuda_dnn.cc:8310] Unable to register cuDNN factory: Attempting to register factory"
    has "$out" "is no fault"
    cudnnwatch explain "KeyError: 'learning rate' is not in the file"
    has "$status $err" "125 cudnnwatch: that message is not one that is known"
    cudnnwatch explain "ImportError: libGL.so.1: cannot open shared object file: No such file or directory"
    has "$status $err" "125 cudnnwatch: that message is not one that is known"
    entries library-missing LIBRARY_MISSING
    entries "library-unreachable library-missing" "RuntimeError: Library libcublas.so.12 is not found or cannot be loaded"
    has "$(tail -n 2 .out | xargs)" "can have 2 causes: library-unreachable and library-missing"
    cudnnwatch explain "Could not load library libcudnn_cnn_train.so.8. Error: /x/libcudnn_cnn_train.so.8: undefined symbol: _ZN5cudnn3cnn5infer22query, version libcudnn_cnn_infer.so.8"
    has "$out" cudnn-mixed
    cudnnwatch explain - </dev/null
    has "$status $err" "125 cudnnwatch: explain was given an empty message"
    cudnnwatch explain - < <(yes)
    has "$status $err" "125 cudnnwatch: explain reads at most 1 MiB"
}
