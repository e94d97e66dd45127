"""Jobs that launch kernels without cuBLAS, whose static cudart needs the real driver."""

import sys

import torch


def backward():
    weights = torch.ones(100, device="cuda", requires_grad=True)
    for _ in range(5):
        (weights * weights).sum().backward()


def graphs():
    x, graph = torch.ones(100, device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        x *= 2
    for _ in range(10):
        graph.replay()


def loader():
    total = torch.zeros(4, device="cuda")
    for batch in torch.utils.data.DataLoader(torch.ones(40), batch_size=4, num_workers=2):
        total += batch.cuda()


def training():
    model = torch.nn.Sequential(*(torch.nn.Conv2d(4, 4, 1) for _ in range(3))).cuda()
    optimiser = torch.optim.SGD(model.parameters(), lr=0.1)
    model(torch.ones(1, 4, 4, 4, device="cuda")).sum().backward()
    optimiser.step()


def compiled():
    torch.compile(lambda x: x.sin() + x)(torch.ones(100, device="cuda"))


globals()[sys.argv[1]]()
