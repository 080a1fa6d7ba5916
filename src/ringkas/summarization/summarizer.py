"""The Summarizer that users import: Ringkas's own, or one of the papers' models or pipelines."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import check_length
from ringkas.config.base import Language
from ringkas.extraction.extractor import Sentence
from ringkas.models.folder import ExtractiveConfig, read_config
from ringkas.text.language import NAMES, language_fault
from ringkas.translation.budget import Budget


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
        # Each kind's module is imported on demand: choosing sentences does not wait for PyTorch.
        if isinstance(config, ExtractiveConfig):
            from ringkas.summarization.extractive import load_extractive

            return load_extractive(folder, config, beam or config.beam, int8, budget)
        from ringkas.summarization.abstractive import load_abstractive

        return load_abstractive(folder, config, beam or 1, int8, budget)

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
