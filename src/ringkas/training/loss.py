"""The output layer with its cross-entropy, which at the paper's size is a third of the work."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, pad

_BLOCK = 1024  # of the vocabulary
_ALIGNMENT = 8  # a GPU's fast products need rows of whole 16 bytes


def token_losses(hidden: Tensor, output: nn.Linear, labels: Tensor, smoothing: float) -> Tensor:
    """For a GPU: each label's cross-entropy, from `hidden` [B, T, D]."""
    rows, columns = (-size % _ALIGNMENT for size in output.weight.shape)
    logits = linear(
        pad(hidden, (0, columns)),
        pad(output.weight, (0, columns, 0, rows)),
        pad(output.bias, (0, rows), value=-torch.inf),
    )
    chances = logits.log_softmax(dim=2, dtype=logits.dtype)  # it adds up in fp32 all the same
    losses = -chances.gather(2, labels[:, :, None])[:, :, 0].float()
    if not smoothing:
        return losses
    even = chances[:, :, : output.out_features].mean(dim=2, dtype=torch.float32)
    return losses.lerp(-even, smoothing)


@torch.no_grad()
def blockwise_loss(
    hidden: Tensor, output: nn.Linear, labels: Tensor, smoothing: float, scale: float
) -> tuple[Tensor, Tensor | None]:
    """For a CPU: the cross-entropy of `hidden` [N, D], summed and multiplied by `scale`.

    Autograd would pass the logits through main memory many times; a block stays in the cache.
    If `hidden` requires a gradient, that is returned too, and `output`'s are added to its `.grad`.
    """
    size = output.out_features
    spans = [slice(start, min(start + _BLOCK, size)) for start in range(0, size, _BLOCK)]
    labels = labels[:, None]
    # The wanted distribution's mass on the label, in the block that holds it, and its column there.
    wanted = [(1 - smoothing) * (labels // _BLOCK == index) for index in range(len(spans))]
    columns = [(labels - span.start).clamp_(0, span.stop - span.start - 1) for span in spans]

    exponentials, peaks, sums = [], [], []
    expected_logit = hidden.new_zeros(len(hidden), 1, dtype=torch.float32)
    for span, mass, column in zip(spans, wanted, columns, strict=True):
        logits = linear(hidden, output.weight[span], output.bias[span]).float()
        expected_logit += mass * logits.gather(1, column)
        if smoothing:
            expected_logit += smoothing / size * logits.sum(dim=1, keepdim=True)
        peaks.append(logits.amax(dim=1, keepdim=True))
        exponentials.append(logits.sub_(peaks[-1]).exp_())
        sums.append(logits.sum(dim=1, keepdim=True))
    normalizer = (torch.stack(peaks) + torch.stack(sums).log()).logsumexp(dim=0)
    loss = (normalizer - expected_logit).sum() * scale
    if not hidden.requires_grad:
        return loss, None

    assert output.weight.grad is not None and output.bias.grad is not None
    gradient = torch.zeros_like(hidden, dtype=torch.float32)
    for span, mass, column, error, peak in zip(
        spans, wanted, columns, exponentials, peaks, strict=True
    ):
        # The gradient of the logits is the predicted distribution less the wanted one.
        error.mul_((peak - normalizer).exp() * scale).scatter_add_(1, column, -scale * mass)
        if smoothing:
            error -= scale * smoothing / size
        gradient += error @ output.weight[span]
        output.weight.grad[span] += error.T @ hidden
        output.bias.grad[span] += error.sum(dim=0)
    return loss, gradient
