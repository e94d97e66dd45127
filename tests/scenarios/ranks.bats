#!/usr/bin/env bats
# Ranks under nested launchers, and several runs in one folder.
# shellcheck disable=SC2016 # for inner shells
load ../helpers

prepare() {
    with_gpu
    cudnn "$HERE/driver" 7.6.5
    program "$HERE/job" driver/libcudnn.so.7
    # It holds cuDNN, as a launcher that imports its framework does.
    c launcher driver/libcudnn.so.7 <<'C'
int main(int count, char **words) {
    for (int i = 1; i < count; i++)
        if (strchr(words[i], '=')) putenv(words[i]);
        else if (!strcmp(words[i], "work")) cudnnBackendExecute(0, NULL);
        else if (fork() == 0) execl(words[i], words[i], NULL);
        else wait(NULL);
    return 0;
}
C
}

# The gate's status and the verdict are these, under `run` and from its logs alike.
judged() { # "STATUS VERDICT" COMMAND...
    rm -rf logs
    json run --require-gpu --dir logs "${@:2}"
    equal "$status $(report .gpu)" "$1"
    json report --require-gpu logs
    equal "$status $(report .gpu)" "$1"
}

node() { # INDEX SECOND_PROGRAM
    RANK=$1 WORLD_SIZE=2 json run --require-gpu --dir logs ./launcher WORLD_SIZE=4 LOCAL_WORLD_SIZE=2 \
        RANK=$(($1 * 2)) LOCAL_RANK=0 ./job RANK=$(($1 * 2 + 1)) LOCAL_RANK=1 "$2"
}

@test "a launcher that has its node's index as RANK is no rank" {
    for index in 0 1; do
        node "$index" ./job
        equal "$status" 0
    done
    json report --require-gpu logs
    equal "$status $(report '.runs | length')" "0 1"
    rm -r logs
    node 0 /bin/true
    node 1 ./job
    json report --require-gpu logs
    equal "$status $(report '(.missing_ranks + .idle_ranks)[]')" "3 1"
}

@test "a parent that sets RANK=0 after it has started is rank 0" {
    judged "0 used" ./launcher WORLD_SIZE=2 RANK=1 ./job RANK=0 work
    judged "0 used" ./launcher WORLD_SIZE=1 RANK=0 ./launcher work
    judged "0 used" ./launcher WORLD_SIZE=8 RANK=3 work
    judged "3 not-used" ./launcher WORLD_SIZE=2 RANK=1 ./job RANK=0
}

@test "a batch script that was given four tasks is one process, and a step of four is not" {
    export SLURM_PROCID=0 SLURM_NTASKS=4
    judged "0 used" ./job
    SLURM_STEP_ID=0 watch ./job
    equal "$(report '.missing_ranks[]')" 1-3
}

@test "a version that only one rank asked for is no difference" {
    BARE=1 library "$HERE/driver/libcudart.so.12" libcudart.so.12 -DCUDA_VERSION=12040 "$STANDINS/cudart.c"
    compile "$HERE/host" "$STANDINS/host.c"
    WORLD_SIZE=2 json run --fail-on ranks-differ sh -c 'RANK=0 ./host import libcudart.so.12 call cudaRuntimeGetVersion
        RANK=1 ./host import libcudart.so.12'
    equal "$status $(report '[.processes[].libraries[0].version] | sort | join(" ")')" "0 12 12.4"
}

@test "each run in a folder has its own verdict, and runs that hold one job's ranks are one" {
    cudnnwatch run --dir logs ./job
    cudnnwatch run --dir logs ./launcher
    json report --require-gpu logs
    equal "$status $(report '[.runs[].gpu] | join(" ")')" "3 used not-used"
    equal "$(finding gpu-not-used .message)" "run 2 of 2 (launcher) did no work on the GPU"
    rm -r logs
    for program in job launcher; do
        for rank in 0 1; do RANK=$rank WORLD_SIZE=2 cudnnwatch run --dir logs "./$program"; done
        json report --require-gpu logs
        echo "$status $(report '[.runs[].gpu] | join(" ")')" >>seen
    done
    equal "$(<seen)" $'0 used\n3 used not-used'
}
