#!/usr/bin/env bash
# Installs real CUDA libraries and frameworks into a cache outside the checkout.
# Usage: fetch.sh NAME...   Prints each one's folder. `fetch.sh --list` names them all.
set -euo pipefail

cache=${CUDNNWATCH_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cudnnwatch-tests}

conda() {
    command -v micromamba >/dev/null || {
        echo "fetch.sh: $name comes from conda-forge: please install micromamba" >&2
        return 1
    }
    micromamba create -q -y -r "$cache/.mamba" -p "$prefix" --override-channels -c conda-forge "$@"
}

wheels() {
    "${PYTHON:-python3}" -m venv "$prefix"
    "$prefix/bin/pip" install -q --no-cache-dir "$@"
}

get_cudnn7() { conda --no-deps cudnn=7.6.5.32=h01f27c4_1; }
get_cudnn8() { conda --no-deps cudnn=8.0.5.39=ha5ca753_1; }
get_cudnn9() { conda --no-deps cudnn=9.2.1.18=h93471f6_0; }
get_stub() { conda --no-deps cuda-driver-dev_linux-64 cuda-{cudart-dev,cudart-static,crt-dev}_linux-64; }
get_glibc217() { conda sysroot_linux-64=2.17; }
get_glibc228() { conda sysroot_linux-64=2.28; }
get_glibc239() { conda sysroot_linux-64=2.39; }
get_tensorflow_conda() {
    CONDA_OVERRIDE_CUDA=11.2 conda python=3.9 'numpy<1.20' 'tensorflow-base=2.6.2=cuda112*'
}
get_torch_conda() { CONDA_OVERRIDE_CUDA=12.9 conda 'pytorch=2.5.1=cuda126_generic_py311*'; }
get_torch_wheel() {
    wheels torch==2.5.1 numpy ipykernel jupyter-client nvidia-cudnn-frontend
}
get_onnxruntime() {
    wheels 'onnxruntime-gpu[cuda,cudnn]==1.23.2' onnx nvidia-cudnn-cu12==9.10.2.21
}
get_ctranslate2() { wheels ctranslate2==4.4.0 'setuptools<80' nvidia-cudnn-cu12==9.1.0.70; }
get_tensorflow_wheel() { wheels 'tensorflow[and-cuda]==2.18.0'; }
get_tox() { wheels tox==4.23.2 uv==0.5.11; }
get_boehm() { conda bdw-gc; }
get_jax() { wheels 'jax[cuda12]==0.4.38'; }

if [[ ${1:-} == --list ]]; then
    compgen -A function get_ | cut -c5-
    exit
fi

for name in "$@"; do
    prefix=$cache/$name
    if ! declare -F "get_$name" >/dev/null; then
        echo "fetch.sh: no recipe for '$name'; --list names them" >&2
        exit 2
    fi
    if [[ ! -e $prefix/.complete ]]; then
        echo "fetching $name into $prefix" >&2
        rm -rf "$prefix"
        mkdir -p "$cache"
        "get_$name" >&2
        touch "$prefix/.complete"
    fi
    echo "$prefix"
done
