#!/usr/bin/env bash
# Runs bats on its arguments, and closes with a count. BUILD names the build to test.
set -euo pipefail

# Scenarios need a machine without CUDA, so what can be hidden of it is hidden, in a private mount
# namespace. Where that can't be had, the tests that depend on it say so and are skipped.
if [[ $* == *scenarios* && -z ${PRIVATE_MOUNTS:-} ]]; then
    for flags in -m -rm; do
        if unshare "$flags" mount -t tmpfs none /sys/bus/pci/devices 2>/dev/null; then
            PRIVATE_MOUNTS=1 exec unshare "$flags" "$0" "$@"
        fi
    done
elif [[ -n ${PRIVATE_MOUNTS:-} ]]; then
    for folder in /usr/local/cuda* /opt/cuda* /sys/bus/pci/devices /proc/driver; do
        [[ ! -d $folder || -L $folder ]] || mount -t tmpfs none "$folder"
    done
fi

# shellcheck disable=SC2046 # these are names of variables
unset LD_PRELOAD RANK WORLD_SIZE SLURM_PROCID PMI_RANK OMPI_COMM_WORLD_RANK VIRTUAL_ENV CONDA_PREFIX \
    PYTHONPATH NO_COLOR MAKEFLAGS MAKELEVEL $(compgen -v CUDNNWATCH_ | grep -v TEST_CACHE)
[[ $* == *tests/gpu* ]] || unset LD_LIBRARY_PATH CUDA_HOME CUDA_PATH CUDA_VISIBLE_DEVICES

results=$(mktemp)
trap 'rm -f "$results"' EXIT
status=0
bats --tap "$@" </dev/null | tee "$results" || status=$?
skipped=$(grep -c '^ok .* # skip' "$results") || true
echo "$(($(grep -c '^ok ' "$results") - skipped)) passed, $(grep -c '^not ok ' "$results") failed, $skipped skipped"
exit "$status"
