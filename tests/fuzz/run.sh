#!/usr/bin/env bash
# Runs one libFuzzer target from its seeds. Usage: run.sh PROGRAM [LIBFUZZER OPTIONS...]
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=tests/standins/build.bash
source "$here/../standins/build.bash"

FUZZ_FOLDER=$(mktemp -d)
export FUZZ_FOLDER
trap 'rm -rf "$FUZZ_FOLDER"' EXIT
seeds=$FUZZ_FOLDER/seeds
mkdir "$seeds"

case ${1##*/} in
elf)
    BARE=1 cudnn "$seeds" 9.1.0 12040 -s -Wl,-z,noseparate-code
    BARE=1 cudnn "$seeds" 7.6.5 10000 -s -Wl,-z,noseparate-code,--hash-style=sysv
    # shellcheck disable=SC2046 # several words
    empty_library "$seeds/libkernels.so" $(gpu_code sm_75 sm_90a compute_80) -s -nostdlib -Wl,-z,noseparate-code
    ;;
cache)
    head -c 4096 /etc/ld.so.cache >"$seeds/new"
    { printf 'ld.so-1.7.0\0\0\0\0\0' && cat "$seeds/new"; } >"$seeds/both"
    ;;
metadata)
    echo 'Requires-Dist: nvidia-cudnn-cu12 (==9.1.0.70) ; extra == "cuda"' >"$seeds/wheel"
    echo "Requires-Dist: a[b]>=1,!=1.2.*; (os_name != 'nt' or python_version < '3.9') and 'x' not in extra" >"$seeds/marker"
    echo 'METADATA,sha256=a,21' >"$seeds/clash"
    echo '{"depends": ["cudnn >=8.2.1.32,<9.0a0", "cudatoolkit 11.2.*"]}' >"$seeds/conda"
    echo 'nvidia/cudnn/lib/libcudnn.so.9,sha256=,1' >"$seeds/record"
    ;;
rpm) system-python "$here/../standins/rpm_database.py" "$seeds" 512 ;;
logs)
    cp "$here"/../logs/schema-1/*/*.jsonl "$seeds"
    cat "$here"/../logs/schema-1/*/*.jsonl >"$seeds/joined"
    ;;
settings)
    printf '%s\n' CUDNNWATCH_{LEVEL=debug,SMOKE=off,IGNORE=no-device,BUILT_WITH=cudnn=8.1.0,DIR=a} \
        RANK=1 WORLD_SIZE=2 LOCAL_RANK=1 >"$seeds/variables"
    printf '/a/site-packages/torch/libcudnn-463fd6d5.so.8.9: undefined symbol: cudnnX, version a' >"$seeds/error"
    ;;
esac
"$1" -max_len=20000 -timeout=10 -artifact_prefix="$1-" "${@:2}" "$seeds" 2>"$1.log" || {
    tail -n 40 "$1.log"
    exit 1
}
echo "fuzz ${1##*/}: $(tail -n 1 "$1.log")"
