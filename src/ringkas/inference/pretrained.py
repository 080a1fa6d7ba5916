"""Text in, text out, through a model that `transformers` runs."""

from collections.abc import Sequence
from pathlib import Path

import torch

from ringkas.common.grouping import batched
from ringkas.models.device import pick_device
from ringkas.models.folder import PretrainedConfig
from ringkas.models.pretrained import PretrainedModel
from ringkas.text.articles import readable

_BATCH, _BATCH_TOKENS = 128, 2**14
_NEVER_REPEATED = 4  # tokens in a row, as in the project's own search


class PretrainedGenerator:
    def __init__(self, folder: Path, config: PretrainedConfig, beam: int) -> None:
        self._model, self._beam = PretrainedModel.load(folder, config, pick_device()), beam

    @torch.inference_mode()
    def generate(self, texts: Sequence[str]) -> list[str]:
        """One summary for each text, in order. A text with nothing to read gets an empty one."""
        text, network, outputs = self._model.text, self._model.network, [""] * len(texts)
        sources = {n: text.source(raw) for n, raw in enumerate(texts) if readable(raw).strip()}
        ordered = sorted(sources, key=lambda index: len(sources[index]))
        room = _BATCH_TOKENS // self._beam
        for batch in batched(ordered, _BATCH, room, lambda index: len(sources[index])):
            found = network.inner.generate(
                **network.inputs([sources[index] for index in batch]),
                num_beams=self._beam,
                min_new_tokens=2,
                max_length=network.shape.max_target_tokens,
                no_repeat_ngram_size=_NEVER_REPEATED,
            )
            for index, tokens in zip(batch, found, strict=True):
                outputs[index] = text.decode(tokens)
        return outputs
