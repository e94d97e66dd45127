#!/usr/bin/env bats
# Fixes that would not take effect: the job sets the variable itself, or the files are not its own.
# shellcheck disable=SC2016 # for the loader to expand
load ../packages

outdated() {
    with_gpu
    cudnn_wheel 9.3.0.75
    tensorflow_wheel 2.18.0 9 -DBUILT=90300 "$(runpath "$SITE/nvidia/cudnn/lib")"
    cudnn "$HERE/old" 9.1.0
}

script() { printf '#!/bin/sh\n%s\n%s %s\n' "$1" "${2:-}" "$PYTHON import $TF train" >job && chmod +x job; }

@test "a script that puts the wrong folder first is told what to add, and that cures" {
    needs_host_glibc
    outdated
    script "export LD_LIBRARY_PATH=$HERE/old:\$LD_LIBRARY_PATH" exec
    json run ./job
    equal "$(finding cudnn-mismatch '"\(.fix.kind) \(.fix.checked) \(.fix.command)"')" "manual false null"
    script "export LD_LIBRARY_PATH=$HERE/old:\$LD_LIBRARY_PATH"
    fails ./job
    has "$(finding cudnn-mismatch .fix.text)" "A script or launcher in the job sets LD_LIBRARY_PATH itself"
    script "$(sed -n 2p job); $(finding cudnn-mismatch '.fix.text | split("`")[1]')"
    works ./job
}

@test "a script that only adds to the path leaves the export its effect" {
    needs_host_glibc
    outdated
    LD_LIBRARY_PATH+=:$HERE/old
    script 'export LD_LIBRARY_PATH=/opt/app:$LD_LIBRARY_PATH'
    json run ./job
    equal "$(finding cudnn-mismatch .fix.checked)" true
    apply_fix cudnn-mismatch
    works ./job
}

@test "a program that hides the GPU from itself is not told to unset the variable" {
    with_gpu
    works "$PYTHON" setenv CUDA_VISIBLE_DEVICES -1 import libcuda.so.1 with cuInit 0
    has "$(finding no-device '"\(.fix.command) \(.fix.text)"')" "null if the GPU was not hidden on purpose, unset the variable. The program sets CUDA_VISIBLE_DEVICES itself"
    CUDA_VISIBLE_DEVICES=-1 works "$PYTHON" import libcuda.so.1 with cuInit 0
    fix_is no-device "unset CUDA_VISIBLE_DEVICES"
}

@test "a broken file in somebody else's environment gets no command that changes it" {
    with_gpu
    tensorflow_wheel 2.18.0 9
    mkdir -p other/{conda-meta,lib} && touch other/lib/libcudnn.so.9
    conda_package "$HERE/other" cudnn 9.3.0 'lib/*'
    LD_LIBRARY_PATH+=:$HERE/other/lib fails "$PYTHON" import "$TF" train
    has "$(finding library-broken '"\(.fix.command) \(.fix.text)"')" "null reinstall cudnn; that is in $HERE/other, which is not this job's own"
    local own=$PYTHON
    venv "$HERE/base"
    cpu_torch 2.5.1+cpu
    with_module 550.54.14
    works "$own" import "$TORCH"
    fix_is cpu-build null
}
