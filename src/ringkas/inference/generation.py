"""Text in, text out, through one Transformer."""

from collections.abc import Sequence
from pathlib import Path

from ringkas.config import Language
from ringkas.inference.search import search
from ringkas.models.device import pick_device
from ringkas.models.saving import TextModel
from ringkas.text.cleaning import clean
from ringkas.text.subwords import START_OF

_CPU_BATCH_FLOATS = 2**22
_GPU_BATCH_FLOATS = 2**25


class Generator:
    def __init__(self, folder: Path, beam: int = 1) -> None:
        self._device = pick_device()
        self._model = TextModel.load(folder, self._device)
        self.folder, self.config = folder, self._model.config
        self.beam = beam

    def fits(self, text: str) -> bool:
        """Whether all of `text` is read, with room for a translation half as long again."""
        shape = self.config.architecture
        room = min(shape.max_source_tokens - 2, (shape.max_target_tokens - 2) * 2 // 3)
        return len(self._model.source.encode(self._prepared(text))) <= room

    def generate(self, texts: Sequence[str], language: Language) -> list[str]:
        """One output for each text, in order. A text with nothing to read gets an empty one."""
        shape = self.config.architecture
        sources = {
            index: self._model.source.source(text, shape.max_source_tokens, self.config.truncation)
            for index, text in enumerate(map(self._prepared, texts))
            if text
        }
        waiting = sorted(sources, key=lambda index: len(sources[index]))
        floats = _GPU_BATCH_FLOATS if self._device.type == "cuda" else _CPU_BATCH_FLOATS
        outputs = [""] * len(texts)
        while waiting:
            size = max(1, min(512, floats // (shape.width * len(sources[waiting[-1]]))))
            indices = waiting[-size:]
            del waiting[-size:]
            batch = [sources[index] for index in indices]
            limits = [self._limit(source) for source in batch]
            found = search(self._model.network, batch, START_OF[language], limits, self.beam)
            for index, tokens in zip(indices, found, strict=True):
                outputs[index] = self._model.target.decode(tokens)
        return outputs

    def _prepared(self, text: str) -> str:
        return text.strip() if self.config.cased else clean(text)

    def _limit(self, source: list[int]) -> int:
        limit = self.config.architecture.max_target_tokens - 2
        # A translation that is twice as long as its source has started to loop.
        return min(limit, 2 * len(source) + 4) if self.config.task == "translate" else limit
