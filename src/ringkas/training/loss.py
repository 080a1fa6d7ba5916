"""The output layer, its cross-entropy and their gradients, a block of the vocabulary at a time.

At the paper's size this layer is over a third of the arithmetic. Autograd would pass the logits
through main memory many times; a block stays in the cache from one step of the work to the next.
"""

import torch
from torch import Tensor, nn

_CPU_BLOCK, _GPU_BLOCK = 1024, 2**16


@torch.no_grad()
def output_loss(
    hidden: Tensor, output: nn.Linear, labels: Tensor, smoothing: float, scale: float
) -> tuple[Tensor, Tensor | None]:
    """The cross-entropy of `hidden` [N, D], summed and multiplied by `scale`.

    If `hidden` requires a gradient, that is returned too, and `output`'s are added to its `.grad`.
    """
    size = output.out_features
    block = _GPU_BLOCK if hidden.is_cuda else _CPU_BLOCK
    spans = [slice(start, min(start + block, size)) for start in range(0, size, block)]
    labels = labels[:, None]
    # The wanted distribution's mass on the label, in the block that holds it, and its column there.
    wanted = [(1 - smoothing) * (labels // block == index) for index in range(len(spans))]
    columns = [(labels - span.start).clamp_(0, span.stop - span.start - 1) for span in spans]

    exponentials, peaks, sums = [], [], []
    expected_logit = hidden.new_zeros(len(hidden), 1, dtype=torch.float32)
    for span, mass, column in zip(spans, wanted, columns, strict=True):
        logits = nn.functional.linear(hidden, output.weight[span], output.bias[span]).float()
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
