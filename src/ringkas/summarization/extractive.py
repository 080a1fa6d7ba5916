"""The Summarizer that chooses sentences. PyTorch is imported only by what needs it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ringkas.common.errors import RingkasError
from ringkas.config.base import Language
from ringkas.extraction import vietnamese
from ringkas.extraction.extractor import extract, extract_translated, together
from ringkas.extraction.ranking import Ranker
from ringkas.extraction.storage import load_selector
from ringkas.models.folder import ExtractiveConfig, SelectorConfig, check_files, read_config
from ringkas.summarization.summarizer import Summarizer, Summary
from ringkas.text.vocabulary import Vocabulary
from ringkas.translation.base import Translator
from ringkas.translation.budget import Budget
from ringkas.translation.locating import translator_folder
from ringkas.translation.masking import Translation

if TYPE_CHECKING:
    from ringkas.inference.generation import Generator

PACKAGED = Path(__file__).parents[1] / "packaged"  # a model folder for each language
_RETRY_SECONDS = 60  # after opus-mt could not be fetched


@dataclass(frozen=True)
class Translating:
    folder: Path | None  # None: opus-mt
    budget: Budget
    beam: int | None
    int8: bool | None

    def open(self) -> Translator:
        folder = translator_folder(self.folder)  # it fails sooner than PyTorch is imported
        from ringkas.translation.loading import load_translator

        return load_translator(folder, self.budget, self.beam, self.int8, literal=True)


class Extractive(Summarizer):
    """With a translator it answers English in Indonesian. With a writer it rewrites Vietnamese,
    unless it is given a length."""

    def __init__(
        self,
        selectors: Mapping[Language, Ranker],
        vocabularies: Mapping[str, Vocabulary | None],
        synthetic: bool = False,
        translating: Translating | None = None,
        writer: "Generator | None" = None,
    ) -> None:
        self.selectors, self.languages, self.synthetic = selectors, tuple(selectors), synthetic
        self._vocabularies, self._translating, self._writer = vocabularies, translating, writer
        if "en" in selectors:
            self.english_into = ("id", "en") if translating else ("en",)
        self._translator: Translator | None = None
        self._unavailable: tuple[float, str] | None = None

    @property
    def translator(self) -> Translator:
        """Loaded on first use: only English articles need one."""
        if not self._translating:
            raise RingkasError("this model has no translator")
        self._translator = self._translator or self._translating.open()
        return self._translator

    def preload(self) -> None:
        if self._translating and self._translating.folder:  # opus-mt is fetched only on demand
            self._translator = self.translator

    def vocabulary(self, language: str) -> Vocabulary | None:
        return self._vocabularies.get(language)

    def _fetch_fault(self) -> str | None:
        """Without opus-mt, the documents in other languages are still summarized."""
        if self._translator or not self._translating or self._translating.folder:
            return None
        if not self._unavailable or time.monotonic() > self._unavailable[0]:
            try:
                self._translator, self._unavailable = self._translating.open(), None
            except RingkasError as error:
                self._unavailable = time.monotonic() + _RETRY_SECONDS, str(error)
        return self._unavailable[1] if self._unavailable else None

    def _summarize(
        self,
        texts: list[str],
        source: Language,
        sentences: int | None,
        max_words: int | None,
        to: str | None,
    ) -> list[Summary]:
        selector = self.selectors[source]
        if source == "en" and (to or self.english_into[0]) == "id":
            if fault := self._fetch_fault():
                return [Summary("", error=fault)] * len(texts)
            translated = extract_translated(texts, selector, self._translate, sentences, max_words)
            return [Summary(together(kept), kept, notes=notes) for kept, notes in translated]
        if source != "vi":
            found = extract(texts, selector, sentences, max_words)
        elif not self._writer or sentences or max_words:
            found = vietnamese.choose(texts, selector, sentences, max_words)
        else:
            found = vietnamese.for_writer(texts, selector, self._writer.config.architecture)
            return list(map(Summary, self._writer.generate([*map(together, found)], "vi"), found))
        return [Summary(together(chosen), chosen) for chosen in found]

    def _translate(self, sentences: list[str]) -> list[Translation]:
        return self.translator.translate_checked(sentences, "id")


def _selectors(folder: Path, config: ExtractiveConfig) -> dict[Language, Ranker]:
    check_files(folder)
    load: Callable[[Language], Ranker] = partial(load_selector, folder)
    if not isinstance(config, SelectorConfig):
        from ringkas.extraction.legacy.loading import load_legacy_selector

        load = partial(load_legacy_selector, folder, config)
    return {language: load(language) for language in config.languages}


def load_extractive(folder: Path, config: ExtractiveConfig, translating: Translating) -> Extractive:
    selectors, writer, beam = _selectors(folder, config), None, translating.beam or config.beam
    if config.rewrites:
        from ringkas.inference.generation import Generator

        writer = Generator(folder / "writer", beam, translating.int8)
    if config.translates and not translating.folder:
        translating = replace(translating, folder=folder / "translator", beam=beam)
    vocabularies = {str(code): Vocabulary.load(folder, code) for code in selectors}
    return Extractive(
        selectors,
        vocabularies,
        config.synthetic,
        translating if translating.folder else None,
        writer,
    )


def load_packaged(translating: Translating) -> Extractive:
    selectors: dict[Language, Ranker] = {}
    for folder in (PACKAGED / code for code in ("id", "vi", "en")):
        config = read_config(folder)
        assert isinstance(config, SelectorConfig)
        selectors |= _selectors(folder, config)
    vocabularies = {str(code): Vocabulary.load(PACKAGED / code, code) for code in selectors}
    summarizer = Extractive(selectors, vocabularies, translating=translating)
    summarizer.detects = True
    return summarizer
