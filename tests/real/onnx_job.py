"""Asks ONNX Runtime for its CUDA provider, and runs a model with whatever it gets.

With the argument `serve` it then makes the file `ready`, and lives until that is removed."""

import sys
import time
from pathlib import Path

import numpy
import onnxruntime
from onnx import TensorProto, helper

x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [2]) for name in "xy")
graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "relu", [x], [y])
model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
session = onnxruntime.InferenceSession(
    model.SerializeToString(), providers=["CUDAExecutionProvider", "CPUExecutionProvider"]
)
print(session.run(None, {"x": numpy.ones(2, "float32")}))
if sys.argv[1:] == ["serve"]:
    Path("ready").touch()
    while Path("ready").exists():
        time.sleep(0.1)
