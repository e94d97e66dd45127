#!/usr/bin/env bats
# CPython's own tests give the same results under the watcher, with real cuDNN loaded.
load real

@test "ctypes, importing, threading, subprocess and os" {
    python3 -c 'import test.test_os' || skip "this Python has no test package"
    local results=() preload
    preload=$(real cudnn9)/lib/libcudnn.so.9
    for preload in "$preload" "$preload:$WATCHER"; do
        env --default-signal=INT CUDNNWATCH_LEVEL=quiet "LD_PRELOAD=$preload" python3 -m test -v test_ctypes test_import test_importlib \
            test_threading test_subprocess test_os >log 2>&1 </dev/null || true
        results+=("$(grep -E '^(Ran [0-9]+ tests|OK|FAIL|ERROR)' log | sed 's/ in [0-9.]*s$//')")
    done
    has "${results[0]}" OK
    equal "${results[1]}" "${results[0]}"
    echo "# $(xargs <<<"${results[1]}")" >&3
}

@test "under run, its tests of starting programs fail only where they want an empty environment" {
    python3 -c 'import test.test_os' || skip "this Python has no test package"
    failures() { sed -n 's/^\(FAIL\|ERROR\): \([a-z_0-9]*\).*/\2/p' log | sort -u; }
    local tests=(env --default-signal=INT python3 -m test -v test_subprocess test_posix test_popen)
    "${tests[@]}" >log 2>&1 </dev/null || true
    failures >without
    "$COMMAND" run "${tests[@]}" >log 2>&1 </dev/null || true
    has "$(<log)" "test_posix_spawn"
    equal "$(failures | comm -13 without - | grep -vE '^test_(empty_env|one_environment_variable)$')" ""
}
