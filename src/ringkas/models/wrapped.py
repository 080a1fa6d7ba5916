"""An encoder-decoder from `transformers`, as the training loop needs it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ringkas.models.folder import PretrainedShape

_IGNORED = -100


class PretrainedNetwork(nn.Module):
    def __init__(self, inner: Any, shape: PretrainedShape) -> None:
        super().__init__()
        self.inner, self.shape = inner, shape

    def tensors(self) -> dict[str, Tensor]:
        return dict(self.named_parameters())

    def _padded(self, rows: Sequence[list[int]], filler: int) -> Tensor:
        return pad_sequence(list(map(torch.tensor, rows)), True, filler).to(self.inner.device)

    def inputs(self, sources: Sequence[list[int]]) -> dict[str, Tensor]:
        return {
            "input_ids": self._padded(sources, self.inner.generation_config.pad_token_id),
            "attention_mask": self._padded([[1] * len(source) for source in sources], 0),
        }

    def summed_loss(self, examples: Sequence[tuple[list[int], ...]], smoothing: float) -> Tensor:
        sources, targets = zip(*examples, strict=True)
        read = self._padded([t[:-1] for t in targets], self.inner.generation_config.pad_token_id)
        logits = self.inner(**self.inputs(sources), decoder_input_ids=read, use_cache=False).logits
        return nn.functional.cross_entropy(
            logits.flatten(0, 1).float(),
            self._padded([target[1:] for target in targets], _IGNORED).flatten(),
            ignore_index=_IGNORED,
            reduction="sum",
            label_smoothing=smoothing,
        )
