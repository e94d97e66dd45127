#!/usr/bin/env bats
# Real TensorRT, from Python and from C++.
load machine

@test "8.5 is broken as pip installs it, from Python and from C++, and one command cures both" {
    copy_of tensorrt8
    g++ -x c++ -o app - -x none "$SITE"/tensorrt/libnvinfer{,_plugin}.so.8 "$(runpath "$SITE/tensorrt")" \
        -Wl,--no-as-needed,--allow-shlib-undefined <<'C'
#include <iostream>
extern "C" int getInferLibVersion();
extern "C" bool initLibNvInferPlugins(void *, const char *);
int main() { std::cout << getInferLibVersion() << " " << initLibNvInferPlugins(nullptr, "") << "\n"; }
C
    json run ./app
    has "$status $(finding library-missing .message)" "127 tensorrt 8.5.3.1 can't load libcudnn.so.8"
    doctor_finds_same ./app
    fails "$PYTHON" -c 'import tensorrt'
    problems error:library-missing
    doctor_finds_same "$PYTHON"
    apply_fix library-missing
    agrees_with_loader "$PYTHON" -c 'import tensorrt'
    doctor_finds_same "$PYTHON"
    works ./app
    equal "$out" "8503 1"
    healthy
    has "$(events load '"\(.family) \(.version) \(.version_source)"')" "tensorrt 8.5.3 binary"
}

@test "11, lean and RTX: healthy, and with its libraries' wheel gone" {
    copy_of tensorrt11
    local job='import tensorrt_lean_libs, tensorrt_lean_bindings as t, tensorrt_rtx_libs, tensorrt_rtx_bindings; print(t.__version__)'
    works "$PYTHON" -c "$job"
    healthy
    has "$(events load '"\(.family) \(.version)"' | xargs)" "tensorrt 11.4.0"
    has "$(events load '"\(.family) \(.version)"' | xargs)" "tensorrt 1.7.1"
    doctor_finds_same "$PYTHON"
    pip uninstall -y tensorrt-lean-cu13-libs
    fails "$PYTHON" -c 'import tensorrt_lean_bindings'
    problems error:library-missing
    apply_fix library-missing
    works "$PYTHON" -c 'import tensorrt_lean_bindings'
    healthy
}
