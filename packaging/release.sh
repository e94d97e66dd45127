#!/usr/bin/env bash
# Builds every release file into a folder: the source distribution, and a wheel and a tarball for
# each CPU. Needs an x86-64 machine with aarch64-linux-gnu-gcc.
set -euo pipefail

mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

backend() {
    PYTHONPATH=packaging python3 -B -c 'import backend, sys; print(getattr(backend, sys.argv[1])(sys.argv[2]))' "$1" "$out"
}

backend build_sdist
for CC in cc aarch64-linux-gnu-gcc; do
    export CC
    backend build_wheel
    build=$(mktemp -d)
    make -s -j"$(nproc)" BUILD="$build" CFLAGS=-O2 dist
    mv "$build"/*.tar.gz "$out/"
    rm -rf "$build"
done
