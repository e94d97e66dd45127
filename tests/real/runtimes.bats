#!/usr/bin/env bats
# Real ONNX Runtime and CTranslate2, each with the fault that it is known for.
load real

@test "ONNX Runtime with cuDNN in a wheel off the path, cured by the printed fix" {
    local python
    python=$(real onnxruntime)/bin/python
    with_gpu
    works "$python" "$TESTS/real/onnx_job.py"
    has "$err" "Failed to load library libonnxruntime_providers_cuda.so"
    problems error:library-unreachable
    doctor_agrees "$python"
    apply_fix library-unreachable
    # The real cudart, which now gets to start, does not survive a stand-in driver.
    rm -r driver
    works "$python" "$TESTS/real/onnx_job.py"
    lacks "$err" "Failed to load library"
    has "$(events load .path)" site-packages/nvidia/cudnn/lib/libcudnn.so.9
    equal "$(finding library-unreachable .code)" ""
}

@test "CTranslate2 4.4 with only cuDNN 9, cured by the printed fix" {
    copy_of ctranslate2
    with_gpu
    fails "$PYTHON" "$TESTS/real/ctranslate2_job.py"
    equal "$status" 134
    problems error:library-missing
    has "$err" "error[library-missing]: ctranslate2 4.4.0 can't load libcudnn_ops_infer.so.8"
    # On a GPU it would open cuBLAS too, which this job never gets to.
    LD_LIBRARY_PATH+=:$SITE/nvidia/cublas/lib doctor_agrees "$PYTHON"
    apply_fix library-missing
    works "$PYTHON" "$TESTS/real/ctranslate2_job.py"
    healthy
    [[ -e $SITE/nvidia/cudnn/lib/libcudnn.so.9 ]]
}
