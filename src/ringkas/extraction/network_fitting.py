"""Training a `Network` with PyTorch."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from ringkas.extraction.features import Features, as_matrix
from ringkas.extraction.network import Network

_LEARNING_RATE = 0.01


def fit_network(
    examples: Sequence[Features],
    loss: Callable[[Tensor, Tensor], Tensor],
    sizes: Sequence[int],
    *,
    steps: int,
    batch_size: int,
    weight_decay: float,
    seed: int,
) -> Network:
    """`sizes` are the layers' outputs. `loss` takes a batch's outputs and its rows' numbers."""
    inputs = torch.from_numpy(np.concatenate([as_matrix(e) for e in examples])).contiguous()
    deviation, mean = torch.std_mean(inputs, dim=0, correction=0)
    # A feature that never varied has taught nothing, and must not count when it does vary.
    scale = torch.where(deviation > 1e-6, 0.5 / (deviation + 1e-3), 0)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        layers = [nn.Linear(*shape) for shape in pairwise([inputs.shape[1], *sizes])]
        model = nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))[:-1]
        optimizer = torch.optim.AdamW(model.parameters(), weight_decay=weight_decay, fused=True)
        for step in range(steps):
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * (1 - step / steps)
            rows = torch.randint(len(inputs), (batch_size,))
            optimizer.zero_grad()
            torch.autograd.backward(loss(model((inputs[rows] - mean) * scale), rows))
            optimizer.step()
    with torch.no_grad():
        layers[0].weight.mul_(scale)
        layers[0].bias.sub_(layers[0].weight @ mean)
        stacked = [torch.vstack([layer.weight.T, layer.bias]).numpy() for layer in layers]
    return Network(list(examples[0]), stacked)
