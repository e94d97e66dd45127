#!/usr/bin/env bats
# The watcher's own allocations, reads and writes fail one at a time, and the job ends as it would.
load ../helpers

prepare() {
    with_gpu
    venv "$HERE/env"
    cudnn_wheel 9.1.0.70
    torch_wheel rpath 9.5.1.17 -Wl,-z,now,-z,relro
    compile "$HERE/failing.so" -shared -fPIC "$TESTS/hazards/failing_syscall.c"
    job=("$PYTHON" try libcudnn.so.3 import "$TORCH" train exit 7)
}

fail_each() { # SYSCALL
    local at=1
    launch "${job[@]}"
    local expected="$out 7"
    # Past the first few hundred, later failures are sampled.
    for (( ; ; at += 1 + at / 300)); do
        rm -rf fired logs
        equal "$(FAIL_CALL=$1 FAIL_AT=$at CUDNNWATCH_DIR=logs LD_PRELOAD=$WATCHER:$HERE/failing.so "${job[@]}" 2>.err) $?" "$expected"
        [[ -e fired ]] || break
        # Whatever was lost, the job that used the GPU is never said not to have.
        [[ ! -d logs ]] || lacks "$("$COMMAND" report --format json logs)" '"gpu": "not-used"'
    done
    ((at > 1))
}

@test "allocations" { fail_each mmap; }
@test "writes" { fail_each write; }
@test "opening files" { fail_each openat; }
@test "reading files" { fail_each pread64; }
@test "changing a page's protection" { fail_each mprotect; }
