"""The Summarizer that users import: one model, or a pipeline of a summarizer and a translator."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from ringkas.common.errors import RingkasError
from ringkas.config import Language
from ringkas.inference.generation import Generator
from ringkas.models.folder import PipelineConfig, TransformerConfig, read_config
from ringkas.translation.trained import TrainedTranslator


class Summarizer:
    """
    >>> summarizer = Summarizer.load("artifacts/small/models/MWE_MCLS")
    >>> summarizer.summarize(["The first article.", "The second."])
    """

    def __init__(self, steps: Sequence[Generator]) -> None:
        self._steps = steps

    @classmethod
    def load(cls, folder: str | Path, beam: int = 1, int8: bool | None = None) -> Self:
        """A `beam` of 1 decodes greedily, as the paper's rows do.

        Wide models multiply in 8 bits on a CPU, unless `int8` says otherwise.
        """
        folder = Path(folder)
        config = read_config(folder)
        if isinstance(config, PipelineConfig):
            return cls([Generator(folder / step, beam, int8) for step in ("first", "then")])
        if isinstance(config, TransformerConfig) and config.task == "summarize":
            return cls([Generator(folder, beam, int8)])
        raise RingkasError(f"{folder} is a translator; use it with `ringkas translate`")

    @property
    def synthetic(self) -> bool:
        """Whether it learnt from the demo corpus, and so knows no real text."""
        return any(step.config.synthetic for step in self._steps)

    def summarize(self, documents: Iterable[str]) -> list[str]:
        """One summary for each document, in order. An empty document gets an empty summary."""
        if isinstance(documents, str):
            raise TypeError("summarize takes a list of documents; use [document] for one")
        texts = list(documents)
        for step in self._steps:
            language: Language = step.config.directions[0][1]
            if step.config.task == "translate":
                texts = TrainedTranslator(step).translate_texts(texts, language)
            else:
                texts = step.generate(texts, language)
        return texts
