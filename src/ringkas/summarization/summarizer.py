"""The Summarizer that users import: Ringkas's own, or one of the papers' models or pipelines."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import check_length
from ringkas.config.base import Language
from ringkas.extraction.extractor import Sentence
from ringkas.models.folder import ExtractiveConfig, read_config
from ringkas.text.language import NAMES, detect_language, language_fault
from ringkas.text.vocabulary import Vocabulary
from ringkas.translation.budget import Budget


@dataclass(frozen=True)
class Summary:
    summary: str
    sentences: list[Sentence] = field(default_factory=list)  # that it chose, if it chooses
    error: str | None = None  # why there is no summary
    language: Language | None = None  # that the document was read in
    notes: list[str] = field(default_factory=list)  # what the checks on its translation did


def _checked(text: object, place: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{place} must be text, not {type(text).__name__}")
    return check_length(text, place)


def _listed(languages: Sequence[Language]) -> str:
    return " or ".join(f"{NAMES[code]} ('{code}')" for code in languages)


class Summarizer(ABC):
    """
    >>> Summarizer.load().summarize(["The first article.", "Artikel yang kedua."])
    """

    languages: Sequence[Language]  # that it reads
    synthetic: bool  # it learnt from the demo corpus, and so knows no real text
    detects = False  # by default. Otherwise it expects its first language.
    english_into: Sequence[Language] = ()  # what it can answer English in; the first by default

    @staticmethod
    def load(
        folder: str | Path | None = None,
        beam: int | None = None,
        int8: bool | None = None,
        spending_cap: float | Budget | None = None,
        translator: str | Path | None = None,
    ) -> "Summarizer":
        """With no `folder`, the packaged selectors. `translator` is a folder to translate with.

        By default Ringkas uses the beam that it was scored with, and the others decode greedily.
        Wide models multiply in 8 bits on a CPU, unless `int8` says otherwise. `spending_cap` is in
        dollars, for a model that translates through a paid service.
        """
        budget = spending_cap if isinstance(spending_cap, Budget) else Budget.up_to(spending_cap)
        # Each kind's module is imported on demand: choosing sentences does not wait for PyTorch.
        from ringkas.summarization.extractive import Translating, load_extractive, load_packaged

        translating = Translating(Path(translator) if translator else None, budget, beam, int8)
        if folder is None:
            return load_packaged(translating)
        if isinstance(config := read_config(Path(folder)), ExtractiveConfig):
            return load_extractive(Path(folder), config, translating)
        if translator:
            raise RingkasError(f"{folder} writes its own summaries, and takes no translator")
        from ringkas.summarization.abstractive import load_abstractive

        return load_abstractive(Path(folder), config, beam or 1, int8, budget)

    def summarize(
        self,
        documents: Iterable[str],
        language: str | None = None,
        sentences: int | None = None,
        max_words: int | None = None,
        check_language: bool = True,
        to: str | None = None,
    ) -> list[str]:
        """One summary for each document, in order. An empty document gets an empty summary.

        `language` may be "auto". `to` is the language for the summaries of English documents.
        """
        summaries = self.explain(documents, language, sentences, max_words, check_language, to)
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
        to: str | None = None,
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
        if language not in (None, "auto", *self.languages):
            raise RingkasError(f"this model reads {_listed(self.languages)}, and not '{language}'")
        if to not in (None, *self.english_into):
            writes = f"in {_listed(self.english_into)}" if self.english_into else "not at all"
            raise RingkasError(f"this model answers English {writes}, and not in '{to}'")
        texts = [_checked(text, f"document {n}") for n, text in enumerate(documents, 1)]
        found: dict[int, Summary] = {}
        accepted: dict[Language, list[int]] = {}
        for index, text in enumerate(texts):
            source = self.language_of(text, language)
            if fault := self._language_fault(text, source, language, check_language):
                found[index] = Summary("", error=fault)
            else:
                accepted.setdefault(source or self.languages[0], []).append(index)
        for source, indices in accepted.items():
            summaries = self._summarize(
                [texts[i] for i in indices], source, sentences, max_words, to
            )
            found |= {
                i: replace(s, language=source) for i, s in zip(indices, summaries, strict=True)
            }
        return [found[index] for index in range(len(texts))]

    def _is_automatic(self, language: str | None) -> bool:
        return language == "auto" or (language is None and self.detects)

    def language_of(self, text: str, language: str | None = None) -> Language | None:
        """The one that `text` would be read in, or None if it is in none of this model's."""
        wanted = detect_language(text) if self._is_automatic(language) else language
        if wanted is None and not self._is_automatic(language):
            return self.languages[0]
        return next((code for code in self.languages if code == wanted), None)

    def _language_fault(
        self, text: str, source: Language | None, language: str | None, check: bool
    ) -> str | None:
        if not check or (source and self._is_automatic(language)):
            return None
        if source:
            return language_fault(text, source)
        # A text that is too short to tell may be in one of them all the same.
        if all(language_fault(text, code) for code in self.languages):
            return f"the text is not {' or '.join(NAMES[code] for code in self.languages)}"
        return None

    def preload(self) -> None:  # noqa: B027
        """Load now what would otherwise be loaded on first use."""

    def vocabulary(self, language: str) -> Vocabulary | None:
        """The words of its training documents, if it has kept them."""
        return None

    @abstractmethod
    def _summarize(
        self,
        texts: list[str],
        source: Language,
        sentences: int | None,
        max_words: int | None,
        to: str | None,
    ) -> list[Summary]: ...
