"""The Summarizer that users import: Ringkas's own, or one of the papers' models or pipelines."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ringkas.common.errors import RingkasError, needing_extra
from ringkas.common.files import check_length
from ringkas.config.base import Language
from ringkas.extraction import vietnamese
from ringkas.extraction.extractor import Sentence, extract, load_selector, together
from ringkas.extraction.pair_selector import PairSelector
from ringkas.extraction.selector import Selector
from ringkas.inference.generation import Generator
from ringkas.models.folder import (
    ExtractiveConfig,
    PipelineConfig,
    PretrainedConfig,
    TransformerConfig,
    VietnameseConfig,
    is_translator,
    read_config,
)
from ringkas.text.articles import readable
from ringkas.text.language import NAMES, language_fault
from ringkas.text.vietnamese import plain_line
from ringkas.translation.base import Translator
from ringkas.translation.budget import Budget
from ringkas.translation.loading import load_translator


@dataclass(frozen=True)
class Summary:
    summary: str
    sentences: list[Sentence] = field(default_factory=list)  # that it chose, if it chooses
    error: str | None = None  # why there is no summary


def _checked(text: object, place: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{place} must be text, not {type(text).__name__}")
    return check_length(text, place)


class Summarizer(ABC):
    """
    >>> summarizer = Summarizer.load("artifacts/small/models/Ringkas")
    >>> summarizer.summarize(["The first article.", "The second."])
    """

    languages: Sequence[Language]  # that it reads; the first by default
    synthetic: bool  # it learnt from the demo corpus, and so knows no real text

    @staticmethod
    def load(
        folder: str | Path,
        beam: int | None = None,
        int8: bool | None = None,
        spending_cap: float | Budget | None = None,
    ) -> "Summarizer":
        """By default Ringkas uses the beam that it was scored with, and the others decode greedily.

        Wide models multiply in 8 bits on a CPU, unless `int8` says otherwise. `spending_cap` is in
        dollars, for a model that translates through a paid service.
        """
        folder = Path(folder)
        config = read_config(folder)
        budget = spending_cap if isinstance(spending_cap, Budget) else Budget.up_to(spending_cap)
        if isinstance(config, ExtractiveConfig):
            return Extractive(folder, config, beam or config.beam, int8, budget)
        if isinstance(config, VietnameseConfig):
            return _Vietnamese(folder, config, beam or config.beam, int8)
        if isinstance(config, PretrainedConfig):
            return _FineTuned(folder, config, beam or 1)
        if isinstance(config, PipelineConfig):
            return _Pipeline(folder, beam or 1, int8, budget)
        if isinstance(config, TransformerConfig) and config.task == "summarize":
            return _Writing(Generator(folder, beam or 1, int8))
        raise RingkasError(f"{folder} is a translator; use it with `ringkas translate`")

    def summarize(
        self,
        documents: Iterable[str],
        language: str | None = None,
        sentences: int | None = None,
        max_words: int | None = None,
        check_language: bool = True,
    ) -> list[str]:
        """One summary for each document, in order. An empty document gets an empty summary."""
        summaries = self.explain(documents, language, sentences, max_words, check_language)
        for number, summary in enumerate(summaries, 1):
            if summary.error:
                raise RingkasError(f"document {number}: {summary.error}")
        return [summary.summary for summary in summaries]

    def explain(
        self,
        documents: Iterable[str],
        language: str | None = None,
        sentences: int | None = None,
        max_words: int | None = None,
        check_language: bool = True,
    ) -> list[Summary]:
        """As `summarize`, with the sentences behind each summary. A refusal stops no other."""
        if isinstance(documents, str):
            raise TypeError("summarize takes a list of documents; use [document] for one")
        if isinstance(documents, Mapping) or hasattr(documents, "columns"):
            raise TypeError(
                'summarize takes a list of documents; use table["document"] for a table'
            )
        if any(limit is not None and limit < 1 for limit in (sentences, max_words)):
            raise RingkasError("a summary's length must be at least 1")
        source = next((code for code in self.languages if language in (code, None)), None)
        if source is None:
            readable = " or ".join(f"{NAMES[code]} ('{code}')" for code in self.languages)
            raise RingkasError(f"this model reads {readable}, and not '{language}'")
        texts = [_checked(text, f"document {n}") for n, text in enumerate(documents, 1)]
        faults = [language_fault(text, source) if check_language else None for text in texts]
        accepted = [text for text, fault in zip(texts, faults, strict=True) if not fault]
        summaries = iter(self._summarize(accepted, source, sentences, max_words))
        return [Summary("", error=fault) if fault else next(summaries) for fault in faults]

    @abstractmethod
    def _summarize(
        self, texts: list[str], source: Language, sentences: int | None, max_words: int | None
    ) -> list[Summary]: ...


class Extractive(Summarizer):
    def __init__(
        self,
        folder: Path,
        config: ExtractiveConfig,
        beam: int,
        int8: bool | None,
        budget: Budget,
    ) -> None:
        self.languages, self.synthetic = ("en", "id"), config.synthetic
        self._selectors: dict[Language, Selector] = {
            code: load_selector(folder, Selector(config.selector), code) for code in self.languages
        }
        self._options = (folder / "translator", budget, beam, int8)

    @cached_property
    def translator(self) -> Translator:
        """Loaded on first use: Indonesian articles need none."""
        return load_translator(*self._options, literal=True)

    def _summarize(
        self, texts: list[str], source: Language, sentences: int | None, max_words: int | None
    ) -> list[Summary]:
        def translate(chosen: list[str]) -> list[str]:
            return chosen if source == "id" else self.translator.translate(chosen, "id")

        found = extract(texts, self._selectors[source], translate, sentences, max_words)
        return [Summary(together(chosen), chosen) for chosen in found]


class _Vietnamese(Summarizer):
    """Given a length, it copies whole sentences even if it has a writer."""

    def __init__(
        self, folder: Path, config: VietnameseConfig, beam: int, int8: bool | None
    ) -> None:
        self.languages, self.synthetic = ("vi",), config.synthetic
        self._selector = load_selector(folder, PairSelector(config.selector), "vi")
        self._writer = Generator(folder / "writer", beam, int8) if config.rewrites else None

    def _summarize(
        self, texts: list[str], source: Language, sentences: int | None, max_words: int | None
    ) -> list[Summary]:
        if not self._writer or sentences or max_words:
            found = vietnamese.choose(texts, self._selector, sentences, max_words)
            return [Summary(together(chosen), chosen) for chosen in found]
        found = vietnamese.for_writer(texts, self._selector, self._writer.config.architecture)
        return list(map(Summary, self._writer.generate(list(map(together, found)), "vi"), found))


class _FreelyWriting(Summarizer):
    def _summarize(
        self, texts: list[str], source: Language, sentences: int | None, max_words: int | None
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
        self.languages = (source,)

    def _write(self, texts: list[str]) -> list[str]:
        if self._generator.config.cased:  # the others apply the paper's cleaning
            texts = list(map(plain_line if self._target == "vi" else readable, texts))
        return self._generator.generate(texts, self._target)


class _Pipeline(_FreelyWriting):
    """A summarizer and a translator from English into Indonesian, in either order."""

    def __init__(self, folder: Path, beam: int, int8: bool | None, budget: Budget) -> None:
        steps = [folder / "first", folder / "then"]
        self._translates_first = is_translator(read_config(steps[0]))
        translator, summarizer = steps if self._translates_first else reversed(steps)
        self._translator = load_translator(translator, budget, beam, int8)
        self._summarizer = _Writing(Generator(summarizer, beam, int8))
        self.languages = ("en",)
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
