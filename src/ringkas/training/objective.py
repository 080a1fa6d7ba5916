"""A batch's loss: the sum, over the decoders, of their mean cross-entropy for each token."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ringkas.models.transformer import Transformer, pad
from ringkas.models.wrapped import PretrainedNetwork
from ringkas.text.subwords import PAD
from ringkas.training.batches import Example, group, padded_length
from ringkas.training.loss import output_loss
from ringkas.training.process_group import SINGLE_PROCESS, ProcessGroup

Network = Transformer | PretrainedNetwork
# Each decoder's loss, then the tensors that the backward pass starts from, and their gradients.
_Pass = tuple[list[Tensor], list[Tensor], list[Tensor]]

# On a CPU, slices whose activations fit the cache are faster than the whole batch, and pad less.
_CPU_SLICE_FLOATS = 2**19
_GPU_SLICE_FLOATS = 2**24


def decoder_losses(
    network: Network,
    examples: Sequence[Example],
    smoothing: float,
    bf16: bool,
    slice_tokens: int | None = None,
    processes: ProcessGroup = SINGLE_PROCESS,
    bucket_width: int = 1,
) -> Tensor:
    """One mean loss for each decoder. In training mode, `.grad` gets their sum's gradient."""
    device = next(network.parameters()).device
    _, *counts = (sum(map(len, side)) - len(side) for side in zip(*examples, strict=True))
    floats = _GPU_SLICE_FLOATS if device.type == "cuda" else _CPU_SLICE_FLOATS
    losses = torch.zeros(len(counts), device=device)
    gradients = _cleared_gradients(network) if network.training else []
    size = slice_tokens or floats // network.shape.width
    for part in group(processes.shard(examples), len(examples), size):
        with (
            torch.set_grad_enabled(network.training),
            torch.autocast(device.type, torch.bfloat16, enabled=bf16),
        ):
            if isinstance(network, Transformer):
                part_losses, states, starts = _transformer_pass(
                    network, part, counts, smoothing, bucket_width
                )
            else:
                loss = network.summed_loss(part, smoothing) / counts[0]
                part_losses, states, starts = [loss], [loss], [torch.ones_like(loss)]
        losses += torch.stack(part_losses).detach()
        if network.training:
            torch.autograd.backward(states, starts)
    processes.all_reduce([losses, *gradients])
    return losses


def _transformer_pass(
    network: Transformer,
    part: Sequence[Example],
    counts: Sequence[int],
    smoothing: float,
    bucket_width: int,
) -> _Pass:
    device = network.encoder.embedding.device
    limits = [network.shape.max_source_tokens, *[network.shape.max_target_tokens] * len(counts)]
    source, *targets = (
        pad(side, min(limit, padded_length(max(map(len, side)), bucket_width)))
        for side, limit in zip(zip(*part, strict=True), limits, strict=True)
    )
    source, losses, states, gradients = source.to(device), [], [], []
    memory, mask = network.encoder(source)
    for index, target in enumerate(targets):
        decoder, labels = network.decoder(index), target[:, 1:].flatten()
        if decoder.pointer:
            each = decoder.pointed_losses(target.to(device), source, memory, mask, smoothing)
            losses.append(each.sum() / counts[index])
            states.append(losses[-1])
            gradients.append(torch.ones_like(losses[-1]))
            continue
        real = (labels != PAD).nonzero()[:, 0]  # found on the CPU: no wait for the GPU
        hidden = decoder(target[:, :-1].to(device), memory, mask)
        hidden = hidden.flatten(0, 1).index_select(0, real.to(device))
        loss, gradient = output_loss(
            hidden, decoder.output, labels[real].to(device), smoothing, 1 / counts[index]
        )
        losses.append(loss)
        if gradient is not None:
            states.append(hidden)
            gradients.append(gradient)
    return losses, states, gradients


def _cleared_gradients(network: Network) -> list[Tensor]:
    """Dense and kept between steps, so that every slice adds to them in place."""
    cleared = []
    for parameter in network.parameters():
        if parameter.grad is None:
            parameter.grad = torch.empty_like(parameter)
        cleared.append(parameter.grad.zero_())
    return cleared
