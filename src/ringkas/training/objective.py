"""A batch's loss: the sum, over the decoders, of their mean cross-entropy for each token."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor

from ringkas.models.transformer import Transformer, pad
from ringkas.models.wrapped import PretrainedNetwork
from ringkas.text.subwords import PAD
from ringkas.training.batches import Example, group
from ringkas.training.loss import blockwise_loss, token_losses
from ringkas.training.replay import Replays
from ringkas.training.team import ALONE, Team

Network = Transformer | PretrainedNetwork

# On a CPU, slices whose activations fit the cache are faster than the whole batch, and pad less.
_CPU_SLICE_FLOATS = 2**19
_GPU_SLICE_FLOATS = 2**24
_REPLAYED_FLOATS = 10**7  # a larger slice keeps the GPU busy anyway, and a graph costs memory
_ROW_STEP, _LENGTH_STEP = 8, 16


def decoder_losses(
    network: Network,
    examples: Sequence[Example],
    smoothing: float,
    bf16: bool,
    slice_tokens: int | None = None,
    team: Team = ALONE,
    replays: Replays | None = None,
) -> Tensor:
    """One mean loss for each decoder. In training mode, `.grad` gets their sum's gradient."""
    parameters = list(network.parameters())
    device, width = parameters[0].device, network.shape.width
    _, *counts = (sum(map(len, side)) - len(side) for side in zip(*examples, strict=True))
    floats = _GPU_SLICE_FLOATS if device.type == "cuda" else _CPU_SLICE_FLOATS
    losses = torch.zeros(len(counts), device=device)
    gradients = _cleared_gradients(parameters) if network.training else []
    with torch.set_grad_enabled(network.training):
        for part in group(team.share(examples), len(examples), slice_tokens or floats // width):
            if isinstance(network, PretrainedNetwork):
                losses += _pretrained_pass(network, smoothing, bf16, counts[0], part)
                continue
            sides = _in_few_shapes(network, part) if device.type == "cuda" else _padded(part)
            inputs = [tensor.to(device) for tensor in (torch.tensor(counts), *sides)]
            work = partial(_own_pass, network, smoothing, bf16)
            if replays and gradients and width * sum(map(torch.numel, sides)) < _REPLAYED_FLOATS:
                # A graph holds addresses, and a variant's own step may replace these tensors.
                places = [(t.data_ptr(), t.requires_grad) for t in (*parameters, *gradients)]
                losses += replays.run(work, inputs, (smoothing, bf16, *places))
            else:
                losses += work(*inputs)
    team.add_up([losses, *gradients])
    return losses


def _padded(part: Sequence[Example]) -> list[Tensor]:
    return list(map(pad, zip(*part, strict=True)))


def _in_few_shapes(network: Transformer, part: Sequence[Example]) -> list[Tensor]:
    """A GPU prepares each new shape slowly. The added rows have nothing to predict."""
    filler = tuple(side[:1] for side in part[0])
    sides = _padded([*part, *[filler] * (-len(part) % _ROW_STEP)])
    limits = [network.shape.max_source_tokens, *[network.shape.max_target_tokens] * len(sides)]
    room = (
        min(-side.shape[1] % _LENGTH_STEP, limit - side.shape[1])
        for side, limit in zip(sides, limits, strict=False)
    )
    return [torch.constant_pad_nd(s, (0, more), PAD) for s, more in zip(sides, room, strict=True)]


def _pretrained_pass(
    network: PretrainedNetwork, smoothing: float, bf16: bool, count: int, part: Sequence[Example]
) -> Tensor:
    with torch.autocast(network.inner.device.type, torch.bfloat16, enabled=bf16):
        loss = network.summed_loss(part, smoothing) / count
    if network.training:
        loss.backward()
    return loss.detach()


def _own_pass(
    network: Transformer,
    smoothing: float,
    bf16: bool,
    counts: Tensor,
    source: Tensor,
    *targets: Tensor,
) -> Tensor:
    """On a GPU, nothing here may wait for a result: that cannot be recorded."""
    losses = []
    starts: list[tuple[Tensor, Tensor | None]] = []  # of the backward pass, with their gradients
    with torch.autocast(source.device.type, torch.bfloat16, enabled=bf16):
        memory, mask = network.encoder(source)
        for index, (target, count) in enumerate(zip(targets, counts, strict=True)):
            decoder, read, labels = network.decoder(index), target[:, :-1], target[:, 1:]
            if decoder.pointer:
                loss = decoder.pointed_losses(target, source, memory, mask, smoothing).sum() / count
                starts.append((loss, None))
            elif source.is_cuda:
                each = token_losses(decoder(read, memory, mask), decoder.output, labels, smoothing)
                loss = each.where(labels != PAD, 0).sum() / count
                starts.append((loss, None))
            else:
                real = (labels.flatten() != PAD).nonzero()[:, 0]
                hidden = decoder(read, memory, mask).flatten(0, 1).index_select(0, real)
                loss, gradient = blockwise_loss(
                    hidden, decoder.output, labels.flatten()[real], smoothing, 1 / int(count)
                )
                starts.append((hidden, gradient))
            losses.append(loss.detach())
    if network.training:
        tensors, gradients = zip(*starts, strict=True)
        torch.autograd.backward(tensors, gradients)
    return torch.stack(losses)


def _cleared_gradients(parameters: Sequence[Tensor]) -> list[Tensor]:
    """Dense and kept between steps, so that every slice adds to them in place."""
    gradients = []
    for parameter in parameters:
        if parameter.grad is None:
            parameter.grad = torch.empty_like(parameter)
        gradients.append(parameter.grad)
    torch._foreach_zero_(gradients)
    return gradients
