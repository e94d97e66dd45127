# What the scenarios about packages share. Each starts with an empty venv, on a machine without CUDA.
# shellcheck disable=SC2034 # the tests use these variables
# shellcheck source=tests/helpers.bash
source "$(dirname "${BASH_SOURCE[0]}")/helpers.bash"

prepare() {
    needs_no_cuda
    venv "$HERE/env"
    PIP="$PYTHON -m pip"
}

needs_x86() {
    [[ -z ${EMULATOR:-} && $(uname -m) == x86_64 ]] || skip "does not apply: those builds are for x86-64"
}

fix_is() { equal "$(finding "$1" .fix.command)" "$2"; }

with_model() { pretend /proc/driver nvidia/gpus/0000:01:00.0/information "Model: $1"; }

# One that holds only Python.
plain_wheel() { # NAME VERSION REQUIREMENT...
    mkdir -p "$SITE/$1" && touch "$SITE/$1/__init__.py"
    wheel "$1" "$2" "$1" "${@:3}"
}

onnxruntime() { # PACKAGE VERSION
    ORT=$SITE/onnxruntime/capi/onnxruntime_pybind11_state.so
    if [[ $1 == *-gpu ]]; then
        c "$ORT" <<<'char cuda[9000] = "1";'
        empty_library "${ORT%/*}/libonnxruntime_providers_cuda.so"
    else
        empty_library "$ORT"
    fi
    wheel "$1" "$2" onnxruntime
}

cpu_torch() { # VERSION
    TORCH=$SITE/torch/lib/libtorch_cpu.so
    empty_library "$TORCH"
    wheel torch "$1" torch
}

# A library that is linked to these, which are then nowhere.
lacking() { # FILE NAME...
    for name in "${@:2}"; do empty_library "$HERE/gone/$name"; done
    empty_library "$1" "$HERE"/gone/* "$(rpath "\$ORIGIN")"
    rm -r gone
}
