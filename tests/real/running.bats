#!/usr/bin/env bats
# Real ONNX Runtime and PyTorch while they run: servers, a notebook, and what is on the screen.
load real

SERVE='import os, time
open("ready", "w").close()
while os.path.exists("ready"): time.sleep(0.1)'

with_onnxruntime() {
    PYTHON=$(real onnxruntime)/bin/python
    JOB=("$PYTHON" "$TESTS/real/onnx_job.py")
    with_gpu
    # The first import reads the files from disk, which is not what is waited for.
    launch "${JOB[@]}"
}

@test "an ONNX Runtime server that has fallen back is told at once, with the preload and under run" {
    with_onnxruntime
    serve env LD_PRELOAD="$WATCHER" CUDNNWATCH_DIR=logs "${JOB[@]}" serve
    in_order "$(<.served)" "error[library-unreachable]" "Failed to load library"
    json report logs
    equal "$(report '.processes[0].running')" true
    stop_serving
    serve "$COMMAND" "${JOB[@]}" serve
    await served "  fix     export LD_LIBRARY_PATH="
    stop_serving
}

@test "doctor --pid on that server, which nobody watched, gives a fix that works" {
    with_onnxruntime
    serve "${JOB[@]}" serve
    json doctor --pid "$SERVER"
    stop_serving
    equal "$status" 3
    problems error:library-unreachable
    apply_fix library-unreachable
    rm -r driver
    launch "${JOB[@]}"
    lacks "$err" "Failed to load library"
}

@test "ONNX Runtime's report ends with its fix, and doctor's shell format cures it" {
    with_onnxruntime
    cudnnwatch run "${JOB[@]}"
    has "$(tail -n 1 .err)" "  fix     export LD_LIBRARY_PATH="
    equal "$(sed -n '/^--- cudnnwatch/,$p' .err | grep -c 'error\[')" 1
    eval "$("$COMMAND" doctor --format shell "$PYTHON")"
    rm -r driver
    launch "${JOB[@]}"
    lacks "$err" "Failed to load library"
}

@test "a healthy import of PyTorch gets at most 12 lines" {
    for name in torch_wheel torch_conda; do
        PRELOAD=$WATCHER launch "$(real "$name")/bin/python" -c 'import torch'
        has "$err" libcudnn.so.9
        (($(wc -l <.err) <= 12))
        cudnnwatch run "$(real "$name")/bin/python" -c 'import torch'
        has "$err" libcudnn.so.9
        (($(wc -l <.err) <= 12))
    done
}

@test "PyTorch's cuDNN is downgraded: the baseline says so first, and doctor --pid sees the old files" {
    copy_of torch_wheel
    cudnnwatch run --dir good "$PYTHON" -c 'import torch'
    serve "$PYTHON" -c "import torch; torch.backends.cudnn.version()"$'\n'"$SERVE"
    "$PYTHON" -m pip install -q --no-deps nvidia-cudnn-cu12==9.0.0.312
    json doctor --pid "$SERVER"
    stop_serving
    equal "$(report '.processes[0].libraries[] | select(.path | endswith("/libcudnn.so.9")) | .on_disk')" replaced
    json run --baseline good "$PYTHON" -c 'import torch'
    has "$(report '.changes[0] | "\(.what) \(.before) \(.after)"')" "cuDNN 9.1.0 9.0.0"
}

@test "doctor --pid from a cell of a Jupyter kernel" {
    local python
    python=$(real torch_wheel)/bin/python
    PATH=$HERE/.tool:$PATH launch "$python" -c 'import jupyter_client.manager as m
manager, client = m.start_new_kernel()
client.execute_interactive("import torch, os")
client.execute_interactive("!cudnnwatch doctor --pid {os.getpid()}")
manager.shutdown_kernel()'
    has "$out" "torch 2.5.1"
    has "$(grep -m 1 -E '^ *cuDNN +9.1.0' .out)" nvidia/cudnn/lib/libcudnn.so.9
    lacks "$out" "error["
}
