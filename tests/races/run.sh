#!/usr/bin/env bash
# Runs the ThreadSanitizer build in BUILD on stand-ins.
set -euo pipefail
# shellcheck source=tests/standins/build.bash
source "$(dirname "$0")/../standins/build.bash"

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
driver "$folder"
cudnn "$folder" 7.6.5
# The sanitizer's fixed layout does not survive the widest address randomisation.
setarch -R env CUDNNWATCH_LEVEL=quiet CUDNNWATCH_SMOKE=off CUDNNWATCH_DIR="$folder" \
    LD_PRELOAD="$folder/libcudnn.so.7 $folder/libcuda.so.1" "$BUILD/races"
