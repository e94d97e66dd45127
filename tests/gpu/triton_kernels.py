"""Triton reads a kernel's source from its file, and looks its names up among the globals."""

import triton
import triton.language as tl


@triton.jit
def double(numbers, count: tl.constexpr):
    places = numbers + tl.arange(0, count)
    tl.store(places, tl.load(places) * 2)
