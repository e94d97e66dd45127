# What the tests on real packages share.
# shellcheck source=tests/helpers.bash
source "$(dirname "${BASH_SOURCE[0]}")/../helpers.bash"

real() { "$TESTS/real/fetch.sh" "$1"; }

# The CUDA files that ld.so itself says it initialised, without the watcher.
loader_says() {
    rm -f "$HERE"/debug.*
    LD_DEBUG=libs LD_DEBUG_OUTPUT=$HERE/debug launch "$@"
    sed -n 's/.*calling init: //p' "$HERE"/debug.* | only_cuda | xargs realpath | sort -u
}

only_cuda() { grep -E '/lib(cuda|cudart|cudnn[a-z_]*|cublas(Lt)?|nvrtc|nvJitLink|nccl)(-[0-9a-f]+)?\.so'; }

# The job is unchanged and healthy, and the watcher names the files that the loader does.
agrees_with_loader() {
    local expected
    expected=$(loader_says "$@")
    has "$expected" libcud
    works "$@"
    healthy
    equal "$(events load .path | only_cuda | sort -u)" "$expected"
}

# Each cuDNN call that the watcher logged went where LD_DEBUG=bindings says that it goes.
agrees_with_bindings() {
    local caller library function
    equal "$(calls cudnnGetVersion .result | sort -u | wc -l)" 1
    LD_DEBUG=bindings LD_DEBUG_OUTPUT=$HERE/bindings launch "$@"
    read -r caller library function < <(calls cudnnGetVersion '"\(.caller) \(.library) \(.function)"')
    has "$(sed -n "s/.*binding file \(.*\) \[0\] to \(.*\) \[0\]: normal symbol .$function'.*/\1 \2/p" "$HERE"/bindings.* |
        xargs realpath | xargs -n 2)" "$caller $library"
}

# After a watched run: doctor predicts the same cuDNN, by the same rule, and the same problems.
doctor_agrees() { # PYTHON
    local front='[.processes[].libraries[] | select(.path | test("/libcudnn[.-]")) | "\(.path) \(.version) \(.rule)"] | unique'
    local faults='[.findings[] | select(.severity != "note") | .code | select(test("^(cudnn|library)"))]' observed
    observed=$(report "($front), ($faults)")
    json doctor "$1"
    equal "$(report "($front), ($faults)")" "$observed"
}

# A copy of a venv, in hard links, that a test may install into. Sets PYTHON and SITE.
copy_of() { # NAME
    cp -al "$(real "$1")" "$HERE/env" 2>/dev/null || { rm -rf "$HERE/env" && cp -a "$(real "$1")" "$HERE/env"; }
    PYTHON=$HERE/env/bin/python
    SITE=$(echo "$HERE"/env/lib/python3*/site-packages)
    export PYTHON SITE
}
