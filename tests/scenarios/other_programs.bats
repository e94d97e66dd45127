#!/usr/bin/env bats
# Programs that know nothing of the watcher run the same under it. A stand-in cuDNN is preloaded
# into them as well, since without CUDA the watcher has next to nothing to do.
load ../helpers

prepare() {
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    program "$HERE/job" driver/libcudnn.so.7
    export CUDNNWATCH_LEVEL=quiet
}

awake() { PRELOAD=$HERE/driver/libcudnn.so.7 works "$@" && equal "$(events load .family | sort -u)" cudnn; }

beside() { # NAME
    local other
    other=$(cc "-print-file-name=$1")
    [[ -e $other ]] || skip "$1 is not installed"
    compile "$HERE/host" "$STANDINS/host.c"
    with_smoke
    export ASAN_OPTIONS=detect_leaks=0
    for place in BEFORE PRELOAD; do
        local "$place=$other"
        works ./host try libcudnn.so.3 import libcudnn.so.7 call cudnnCreate with cudnnBackendExecute 0
        unset "$place"
        equal "$(events summary .gpu) $(events smoke .result)" "used passed"
    done
}

@test "a shell, make and the compiler" {
    printf 'hello: ; echo "int main(void) { return 0; }" | cc -x c - -o hello && ./hello && rm hello\n' >Makefile
    # shellcheck disable=SC2016
    awake bash -c 'make | tr a-z A-Z; (exit 3); echo $?; wait'
}

@test "git" {
    needs git
    awake sh -c 'rm -rf r && git init -q r && cd r && echo a >a && git add a && git write-tree && git gc -q'
}

@test "java" {
    needs java
    echo 'class A { public static void main(String[] a) throws Exception { System.out.println(new ProcessBuilder("true").start().waitFor()); } }' >A.java
    awake java A.java
}

@test "node" {
    needs node
    awake node -e 'console.log(require("child_process").execSync("echo a").toString())'
}

@test "Python's ctypes" {
    works system-python -c 'import ctypes as c; l = c.CDLL("libcudnn.so.7"); print(l.cudnnGetVersion(), l.cudnnBackendExecute(0, None))'
    equal "$(report .gpu)" used
}

@test "beside jemalloc" { beside libjemalloc.so.2; }
@test "beside tcmalloc" { beside libtcmalloc_minimal.so.4; }
@test "beside a preloaded AddressSanitizer" { beside libasan.so; }

@test "a program built with AddressSanitizer, also with options of its own" {
    program "$HERE/checked" -fsanitize=address driver/libcudnn.so.7 || skip "there is no AddressSanitizer"
    works ./checked
    equal "$(report .gpu)" used
    program "$HERE/checked" -fsanitize=address -rdynamic driver/libcudnn.so.7 -x c - <<<'char *__asan_default_options(void) { return ""; }'
    json run --require-gpu ./checked
    equal "$status" 0
}

@test "under gdb, whose backtrace passes through a thunk" {
    needs gdb
    CUDNNWATCH_SMOKE=on CUDNNWATCH_LEVEL=info launch gdb -batch -nx -ex "set exec-wrapper env LD_PRELOAD=$WATCHER" \
        -ex 'set breakpoint pending on' -ex 'break cuInit' -ex run -ex backtrace -ex delete -ex continue ./job
    in_order "$out" forward "in main"
    has "$out" "exited normally"
    has "$err" "smoke test passed"
}

@test "under valgrind" {
    needs valgrind
    with_smoke
    works valgrind -q --error-exitcode=9 ./job
    equal "$(report .gpu) $(events smoke .result)" "used inconclusive"
    # A caller as large as PyTorch, whose size exceeds the addresses that valgrind hands out.
    c large.so -Wl,-z,now driver/libcudnn.so.7 <<<'char ballast[1 << 29]; int work(void) { return cudnnBackendExecute(0, NULL); }'
    compile "$HERE/host" "$STANDINS/host.c"
    works valgrind -q ./host import libcudnn.so.7 import ./large.so call work
    equal "$(report .gpu)" used
}
