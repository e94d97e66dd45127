"""Calls into the cuDNN front that CTranslate2 bundles, as its first convolution on a GPU would."""

import ctypes
from pathlib import Path

import ctranslate2

bundled = Path(ctranslate2.__file__).parent.with_suffix(".libs")
front = ctypes.CDLL(str(next(bundled.glob("libcudnn-*"))))
print(front.cudnnCreateTensorDescriptor(ctypes.byref(ctypes.c_void_p())))
