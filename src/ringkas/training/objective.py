"""A batch's loss: the sum, over the decoders, of their mean cross-entropy for each token."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ringkas.models.transformer import Transformer, pad
from ringkas.text.subwords import PAD
from ringkas.training.batches import Example, group
from ringkas.training.loss import output_loss

# On a CPU, slices whose activations fit the cache are faster than the whole batch, and pad less.
_CPU_SLICE_FLOATS = 2**19
_GPU_SLICE_FLOATS = 2**24


def decoder_losses(
    network: Transformer, examples: Sequence[Example], smoothing: float, bf16: bool
) -> Tensor:
    """One mean loss for each decoder. In training mode, `.grad` gets their sum's gradient."""
    device = network.encoder.embedding.device
    _, *counts = (sum(map(len, side)) - len(side) for side in zip(*examples, strict=True))
    floats = _GPU_SLICE_FLOATS if device.type == "cuda" else _CPU_SLICE_FLOATS
    losses = torch.zeros(len(counts), device=device)
    if network.training:
        _clear_gradients(network)
    for part in group(examples, len(examples), floats // network.shape.width):
        source, *targets = map(pad, zip(*part, strict=True))
        source, states, gradients = source.to(device), [], []
        with (
            torch.set_grad_enabled(network.training),
            torch.autocast(device.type, torch.bfloat16, enabled=bf16),
        ):
            memory, mask = network.encoder(source)
            for index, target in enumerate(targets):
                decoder, labels = network.decoder(index), target[:, 1:].flatten()
                if decoder.pointer:
                    loss = decoder.pointed_losses(
                        target.to(device), source, memory, mask, smoothing
                    )
                    states.append(loss.sum() / counts[index])
                    gradients.append(torch.ones_like(states[-1]))
                    losses[index] += states[-1].detach()
                    continue
                real = (labels != PAD).nonzero()[:, 0]  # found on the CPU: no wait for the GPU
                hidden = decoder(target[:, :-1].to(device), memory, mask)
                hidden = hidden.flatten(0, 1).index_select(0, real.to(device))
                loss, gradient = output_loss(
                    hidden, decoder.output, labels[real].to(device), smoothing, 1 / counts[index]
                )
                losses[index] += loss
                if gradient is not None:
                    states.append(hidden)
                    gradients.append(gradient)
        if network.training:
            torch.autograd.backward(states, gradients)
    return losses


def _clear_gradients(network: Transformer) -> None:
    """Dense and kept between steps, so that every slice adds to them in place."""
    for parameter in network.parameters():
        if parameter.grad is None:
            parameter.grad = torch.empty_like(parameter)
        parameter.grad.zero_()
