#!/usr/bin/env bats
# Jobs that never end.
load ../helpers

prepare() {
    needs_no_cuda
    with_gpu
    venv "$HERE/env"
}

@test "a framework that does not retry is told at once, and its fix works" {
    onnxruntime_wheel
    serve env LD_PRELOAD="$WATCHER" CUDNNWATCH_DIR=logs "$PYTHON" import "$ORT" call session serve
    in_order "$(<.served)" "error[library-unreachable]" "falling back"
    json report logs
    stop_serving
    apply_fix library-unreachable
    serve env LD_PRELOAD="$WATCHER" "$PYTHON" import "$ORT" call session serve
    served "first GPU work after"
    stop_serving
}

@test "TensorFlow's try for cudart at import is not final, and its try for cuDNN is" {
    tensorflow_wheel 2.6.0 8
    c "$SITE/tensorflow/probe.so" <<<'int probe(void) { return !dlopen("libcudart.so.11.0", RTLD_NOW) && dlerror(); }'
    serve env LD_PRELOAD="$WATCHER" "$PYTHON" import "$SITE/tensorflow/probe.so" call probe serve
    served "so far, "
    lacks "$(<.served)" "error["
    stop_serving
    serve env LD_PRELOAD="$WATCHER" "$PYTHON" import "$TF" call train serve
    served "error[library-missing]"
    stop_serving
}

@test "under run any program is told while it serves, once for all its workers, and of its recovery" {
    cudnn_wheel 9.1.0.70
    mkdir worker
    # shellcheck disable=SC2016 # for the inner shell
    serve "$COMMAND" sh -c '"$0" try libcudnn.so.9 serve import "$1" serve &
        sleep 1.5 && cd worker && "$0" try libcudnn.so.9 serve; wait' "$PYTHON" "$SITE/nvidia/cudnn/lib/libcudnn.so.9"
    await served "  fix     export LD_LIBRARY_PATH=$SITE/nvidia/cudnn/lib"
    sleep 3
    equal "$(grep -c 'error\[' .served)" 1
    rm ready
    await served "no longer so: "
    rm worker/ready
    await test -e ready
    stop_serving
}

@test "under run a load that is retried, or that is optional, stays untold" {
    cudnn_wheel 9.1.0.70
    # The last process's fault shows that the others have had their time.
    # shellcheck disable=SC2016 # for the inner shell
    serve "$COMMAND" sh -c '"$0" try libcudnn.so.9 import "$1" try libnccl.so.2 serve &
        sleep 1 && "$0" try libcufft.so.11 serve; wait' "$PYTHON" "$SITE/nvidia/cudnn/lib/libcudnn.so.9"
    await served "can't load libcufft.so.11"
    equal "$(grep -c 'error\[' .served)" 1
    stop_serving
}

@test "report says which processes are still running, and which may be" {
    cudnn "$HERE/driver" 7.6.5
    serve env LD_PRELOAD="$WATCHER" CUDNNWATCH_DIR=logs "$PYTHON" serve.py import libcudnn.so.7 serve _exit 0
    json report logs
    equal "$(report '"\(.processes[0].running) \(.remarks[])"')" "true still running, so this is the state so far: serve.py (pid $SERVER)"
    stop_serving
    json report logs
    equal "$(report '"\(.processes[0].running) \(.remarks)"')" "false []"
    sed -i 's/"host": *"[^"]*"/"host":"elsewhere"/' logs/*
    json report logs
    has "$(report '"\(.processes[0].running) \(.remarks[])"')" "null may still be running"
}

@test "what was told at once is taken back if the program gets over it after all" {
    onnxruntime_wheel
    json run --fail-on error --require-gpu "$PYTHON" import "$ORT" call session \
        import "$SITE/nvidia/cudnn/lib/libcudnn.so.9" import "$ORT" call session
    in_order "$err" "error[library-unreachable]" "no longer so: "
    equal "$status" 0
    problems ""
}
