#!/usr/bin/env bash
# Puts stand-ins for the public functions of cudart and cuDNN in place of a site's real ones, and one
# for the driver in FOLDER. The real files are unlinked first, so SITE may be made of hard links.
# Usage: install.sh SITE REAL_DRIVER FOLDER
set -euo pipefail
sources=$(dirname "$0") site=$1 folder=$3

# Every function of the real library that the source does not define returns 0.
stand_in_for() { # REAL OUTPUT SOURCE ARGUMENTS...
    nm -D --defined-only --without-symbol-versions "$1" |
        awk '$2 == "T" { print "__attribute__((weak)) int " $3 "(void) { return 0; }" }' >"$folder/rest.c"
    rm -f "$2"
    cc -O1 -shared -fPIC "-Wl,-soname,${2##*/},-Bsymbolic-functions" -o "$2" "$sources/$3" "$folder/rest.c" "${@:4}"
}

cudart=$site/nvidia/cuda_runtime/lib/libcudart.so.12 cudnn=$site/nvidia/cudnn/lib/libcudnn.so.9
mkdir "$folder"
stand_in_for "$2" "$folder/libcuda.so.1" driver.c
ln -s libcuda.so.1 "$folder/libcuda.so"
stand_in_for "$cudart" "$cudart" cudart.c "$folder/libcuda.so.1" -Wl,--default-symver
stand_in_for "$cudnn" "$cudnn" cudnn.c -Wl,--default-symver
