#!/usr/bin/env bats
# Settings, the log, and hostile surroundings.
load ../helpers

prepare() {
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    CUDNN=driver/libcudnn.so.7
    program "$HERE/job" "$CUDNN"
}

@test "a process without CUDA prints nothing, writes nothing and opens no file" {
    expects_nothing
    CUDNNWATCH_LEVEL=nonsense CUDNNWATCH_DIR=$HERE/new strace -o with -e trace=openat -E "LD_PRELOAD=$WATCHER" true 2>said
    strace -o without -e trace=openat true
    [[ ! -s said && ! -e new ]]
    equal "$(grep -v libcudnnwatch with | cut -d'"' -f2)" "$(cut -d'"' -f2 without)"
}

@test "each level shows what it says" {
    export CUDNNWATCH_BUILT_WITH=cudnn=7.9
    CUDNNWATCH_LEVEL=off watch ./job
    equal "$err$(ls logs)" ""
    CUDNNWATCH_LEVEL=' Quiet ' watch ./job
    equal "$err" ""
    problems error:cudnn-mismatch
    CUDNNWATCH_LEVEL=problems watch ./job
    has "$err" "[cudnn-mismatch]"
    lacks "$err" "job used"
    RANK=1 watch ./job
    lacks "$err" "job used"
    RANK=0 CUDNNWATCH_LEVEL='' watch ./job
    in_order "$err" "job used GPU 0" "error[cudnn-mismatch]"
    CUDNNWATCH_LEVEL=DEBUG watch ./job
    has "$err" "cudnnCreate returned 0"
}

@test "a bad value gets one line, and the default applies" {
    for name in LEVEL SMOKE IGNORE BUILT_WITH; do
        watch env "CUDNNWATCH_$name=oops" ./job
        equal "$(grep -c "CUDNNWATCH_$name: ignoring 'oops'; it accepts" .err)" 1
        has "$err" "job used"
    done
}

@test "ignored codes are not shown" {
    CUDNNWATCH_BUILT_WITH=cudnn=7.9 CUDNNWATCH_IGNORE='no-device, CUDNN-Mismatch' works ./job
    healthy
}

@test "colour only on a terminal, and never under NO_COLOR" {
    needs script
    export CUDNNWATCH_BUILT_WITH=cudnn=7.9 TERM=xterm
    has "$(script -qc "LD_PRELOAD=$WATCHER ./job" /dev/null)" $'\e[1;31merror'
    lacks "$(NO_COLOR=1 script -qc "LD_PRELOAD=$WATCHER ./job" /dev/null)" $'\e['
}

@test "the log starts with the process, and holds no secret" {
    venv "$HERE/env"
    TOKEN=hunter2 SLURM_PROCID=3 SLURM_NTASKS=4 watch "$PYTHON" train.py setenv key hunter2 import "$CUDNN"
    equal "$(head -n 1 logs/* | jq -c '[.event, .schema, .executable, .script, .rank, .world_size, .host]')" \
        "[\"process\",1,\"$PYTHON\",\"train.py\",3,4,\"$(uname -n)\"]"
    equal "$(jq '(.time | type) + (.pid | type)' logs/* | sort -u)" '"numbernumber"'
    lacks "$(cat logs/*)" hunter2
}

@test "a relative folder counts from the start, whatever the program does to its surroundings" {
    c wander <<'C'
int main(void) {
    for (char **entry = environ; *entry; entry++) memset(*entry, 'x', strlen(*entry));
    return chdir("/") || clearenv() || !dlopen("libcudnn.so.7", RTLD_NOW);
}
C
    CUDNNWATCH_DIR=logs/deep PRELOAD=$WATCHER launch ./wander
    equal "$(jq -r 'select(.event == "load") | .rule' logs/deep/*)" ld_library_path
}

@test "a program that closes and reuses every descriptor keeps its files" {
    c reuse "$CUDNN" <<'C'
int main(void) {
    void *handle;
    for (int i = 2; i < 64; i++) close(i);
    for (int i = 2; i < 64; i++) open("mine", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    return cudnnCreate(&handle) || cudnnBackendExecute(0, NULL);
}
C
    works ./reuse
    [[ ! -s mine ]]
    equal "$(report .gpu)" used
}

@test "stderr that was closed at start is never written to" {
    c reuse "$CUDNN" <<<'int main(void) { return open("mine", O_WRONLY | O_CREAT, 0600) != 2 || cudnnBackendExecute(0, NULL); }'
    CUDNNWATCH_DIR=logs LD_PRELOAD=$WATCHER ./reuse 2>&-
    equal "$(events summary .gpu)" used
    [[ -e mine && ! -s mine ]]
}

@test "a pipe with no reader raises no SIGPIPE, and a full one does not hang the job" {
    c piped <<'C'
int main(int count, char **words) {
    int ends[2];
    pipe(ends);
    dup2(ends[1], 2);
    if (count > 1) close(ends[0]);
    else for (int i = fcntl(2, F_GETPIPE_SZ); i > 0; i--) write(2, "", 1);
    return !dlopen("libcudnn.so.7", RTLD_NOW);
}
C
    works ./piped closed
    equal "$(events load .family)" cudnn
    works ./piped
    equal "$(events load .family)" cudnn
}

@test "a limit on file size does not kill the job, and makes the verdict unknown" {
    c limited "$CUDNN" <<<'int main(void) { return setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100}) || cudnnBackendExecute(0, NULL); }'
    works ./limited
    equal "$(report .gpu)" unknown
    has "$(report '.gaps[0]')" "the watcher could not write all of this log"
}

@test "a full disk does not kill the job, and makes the verdict unknown" {
    mkdir disk
    needs_mounts
    mount -t tmpfs -o size=4k none disk && MOUNTED=$HERE/disk
    head -c 4096 /dev/zero >disk/filler
    CUDNNWATCH_DIR=disk PRELOAD=$WATCHER launch ./job
    equal "$status" 0
    equal "$(grep -c "the disk is full" .err)" 1
    json report disk
    equal "$(report .gpu)" unknown
}

@test "a folder that can't be made costs one line" {
    CUDNNWATCH_DIR=job/logs PRELOAD=$WATCHER launch ./job
    equal "$status" 0
    equal "$(grep -c "can't write a log in $HERE/job/logs" .err)" 1
}

@test "a log is never written through a link" {
    # shellcheck disable=SC2016 # for the inner shell
    c swap "$CUDNN" <<<'int main(void) { return system("for log in logs/*; do ln -sf ../mine $log; done") || cudnnBackendExecute(0, NULL); }'
    : >mine
    watch ./swap
    [[ $status == 0 && ! -s mine ]]
}

@test "without /proc" {
    needs_mounts
    with_smoke
    # shellcheck disable=SC2016 # for the inner shell
    works unshare -m sh -c 'mount -t tmpfs none /proc && exec "$PWD/job"'
    equal "$(calls cudnnCreate .caller) $(events smoke .result)" "$HERE/job passed"
}

@test "a setuid program ignores the settings and starts nothing" {
    program "$HERE/secure" "$WATCHER" "$CUDNN" "$(rpath "$HERE/.tool:$HERE/driver")"
    chmod -R a+rX "$HERE"
    mkdir -m 777 open
    CUDNNWATCH_DIR=$HERE/open ./secure 2>/dev/null || true
    [[ -n $(ls open) ]]
    rm open/*
    chown 65534 secure 2>/dev/null || skip "needs root"
    chmod u+s secure
    CUDNNWATCH_SMOKE=on CUDNNWATCH_DIR=$HERE/open launch ./secure
    has "$out" "cuDNN 7605"
    equal "$err$(ls open)" ""
    json run --fail-on error ./secure
    has "$(report '.gaps[0]')" setuid
}
