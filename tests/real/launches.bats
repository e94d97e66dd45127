#!/usr/bin/env bats
# Real PyTorch and Triton, launching on stand-ins for the public functions of cudart and the driver.
load machine

# Every function of the real library that the source does not define returns 0.
stand_in_for() { # REAL OUTPUT SOURCE ARGUMENTS...
    nm -D --defined-only --without-symbol-versions "$1" |
        awk '$2 == "T" { print "__attribute__((weak)) int " $3 "(void) { return 0; }" }' >rest.c
    rm -f "$2"
    cc -O1 -shared -fPIC "-Wl,-soname,${2##*/},-Bsymbolic-functions" -o "$2" "$TESTS/real/public/$3" rest.c "${@:4}"
}

launches_are_counted() { # JOB
    copy_of torch_wheel
    local cudart=$SITE/nvidia/cuda_runtime/lib/libcudart.so.12
    mkdir public
    stand_in_for driver/libcuda.so.1 public/libcuda.so.1 driver.c
    ln -s libcuda.so.1 public/libcuda.so
    stand_in_for "$cudart" "$cudart" cudart.c public/libcuda.so.1 -Wl,--default-symver
    export LD_LIBRARY_PATH=$HERE/public TRITON_LIBCUDA_PATH=$HERE/public
    export TORCHINDUCTOR_CACHE_DIR=$HERE/inductor TORCHINDUCTOR_COMPILE_THREADS=1
    works "$PYTHON" "$TESTS/real/launching_jobs.py" "$1"
    healthy
    equal "$(report '[.processes[].kernel_launches] | add')" "$(sed -n 's/^launches that arrived: //p' <<<"$err")"
    equal "$(report '"\(.gpu) \([.processes[].timings.first_gpu_work | values] | length)"')" "used 1"
}

@test "backward" { launches_are_counted backward; }
@test "CUDA graphs" { launches_are_counted graphs; }
@test "a DataLoader with workers" { launches_are_counted loader; }
@test "torch.compile, through Triton" { launches_are_counted compiled; }
