"""The papers' summarizers and pipelines, which write a summary word by word."""

from abc import abstractmethod
from pathlib import Path

from ringkas.common.errors import RingkasError, needing_extra
from ringkas.config.base import Language
from ringkas.inference.generation import Generator
from ringkas.models.folder import (
    ModelConfig,
    PipelineConfig,
    PretrainedConfig,
    TransformerConfig,
    is_translator,
    read_config,
)
from ringkas.summarization.summarizer import Summarizer, Summary
from ringkas.text.articles import readable_story
from ringkas.text.vietnamese import plain_line
from ringkas.translation.budget import Budget
from ringkas.translation.loading import load_translator


def load_abstractive(
    folder: Path, config: ModelConfig, beam: int, int8: bool | None, budget: Budget
) -> Summarizer:
    if isinstance(config, PretrainedConfig):
        return _FineTuned(folder, config, beam)
    if isinstance(config, PipelineConfig):
        return _Pipeline(folder, beam, int8, budget)
    if isinstance(config, TransformerConfig) and config.task == "summarize":
        return _Writing(Generator(folder, beam, int8))
    raise RingkasError(f"{folder} is a translator; use it with `ringkas translate`")


class _FreelyWriting(Summarizer):
    def _summarize(
        self,
        texts: list[str],
        source: Language,
        sentences: int | None,
        max_words: int | None,
        to: str | None,
    ) -> list[Summary]:
        if sentences or max_words:
            raise RingkasError("this model chooses its own length; the model Ringkas takes one")
        return list(map(Summary, self._write(texts)))

    @abstractmethod
    def _write(self, texts: list[str]) -> list[str]: ...


class _Writing(_FreelyWriting):
    def __init__(self, generator: Generator) -> None:
        self._generator, self.synthetic = generator, generator.config.synthetic
        source, self._target = generator.config.directions[0]
        self.languages, self.english_into = (source,), [self._target] if source == "en" else []

    def _write(self, texts: list[str]) -> list[str]:
        if self._generator.config.cased:  # the others apply the paper's cleaning
            texts = list(map(plain_line if self._target == "vi" else readable_story, texts))
        return self._generator.generate(texts, self._target)


class _Pipeline(_FreelyWriting):
    """A summarizer and a translator from English into Indonesian, in either order."""

    def __init__(self, folder: Path, beam: int, int8: bool | None, budget: Budget) -> None:
        steps = [folder / "first", folder / "then"]
        self._translates_first = is_translator(read_config(steps[0]))
        translator, summarizer = steps if self._translates_first else reversed(steps)
        # As in the paper, nothing checks or mends what its translator writes.
        self._translator = load_translator(translator, budget, beam, int8).unchecked()
        self._summarizer = _Writing(Generator(summarizer, beam, int8))
        self.languages, self.english_into = ("en",), ("id",)
        self.synthetic = self._translator.synthetic or self._summarizer.synthetic

    def _write(self, texts: list[str]) -> list[str]:
        if self._translates_first:
            return self._summarizer._write(self._translator.translate_texts(texts, "id"))
        return self._translator.translate_texts(self._summarizer._write(texts), "id")


class _FineTuned(_FreelyWriting):
    def __init__(self, folder: Path, config: PretrainedConfig, beam: int) -> None:
        with needing_extra("vietnamese"):
            from ringkas.inference.pretrained import PretrainedGenerator

        self.languages, self.synthetic = ("vi",), config.synthetic
        self._generator = PretrainedGenerator(folder, config, beam)

    def _write(self, texts: list[str]) -> list[str]:
        return self._generator.generate(texts)
