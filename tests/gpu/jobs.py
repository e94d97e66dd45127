"""Small real jobs. Each prints a digest of its result, and uses the CPU if it sees no GPU."""

import hashlib
import statistics
import sys
import time


def show(array):
    print(hashlib.sha256(array.tobytes()).hexdigest())


def start_torch():
    import torch

    torch.manual_seed(0)
    torch.backends.cudnn.deterministic = True
    return torch, "cuda" if torch.cuda.is_available() else "cpu"


def convolution():
    torch, device = start_torch()
    layer = torch.nn.Conv2d(8, 8, 3).to(device)
    show(layer(torch.randn(4, 8, 16, 16).to(device)).detach().cpu().numpy())


def no_cudnn():
    torch, device = start_torch()
    show((torch.randn(1000).to(device) * 2).cpu().numpy())


def compiled():
    torch, device = start_torch()
    show(torch.compile(lambda x: x.sin() + x)(torch.randn(1000).to(device)).cpu().numpy())


def graphs():
    torch, device = start_torch()
    x = torch.ones(1000, device=device)
    if device == "cuda":
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            x *= 2
        for _ in range(100):
            graph.replay()
    show(x.cpu().numpy())


def jax_convolution():
    import jax
    import numpy

    x, w = numpy.ones((4, 8, 16, 16), "float32"), numpy.ones((8, 8, 3, 3), "float32")
    show(numpy.asarray(jax.lax.conv(x, w, (1, 1), "VALID")))


def step_time():
    """The median time, in microseconds, of a training step that is all launches."""
    torch, device = start_torch()
    model = torch.nn.Sequential(*(torch.nn.Conv2d(4, 4, 1) for _ in range(50))).to(device)
    optimiser = torch.optim.SGD(model.parameters(), lr=1e-6, foreach=False)
    x = torch.ones(1, 4, 4, 4, device=device)
    times = []
    for _ in range(400):
        started = time.perf_counter()
        model(x).sum().backward()
        optimiser.step()
        if device == "cuda":
            torch.cuda.synchronize()
        times.append(time.perf_counter() - started)
    print(statistics.median(times[100:]) * 1e6)


globals()[sys.argv[1]]()
