"""The Summarizer that chooses sentences. PyTorch is imported only by what needs it."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ringkas.common.errors import RingkasError
from ringkas.config.base import Language
from ringkas.extraction import vietnamese
from ringkas.extraction.extractor import extract, together
from ringkas.extraction.ranking import Ranker
from ringkas.extraction.storage import load_selector
from ringkas.models.folder import ExtractiveConfig, SelectorConfig, check_files
from ringkas.summarization.summarizer import Summarizer, Summary
from ringkas.translation.base import Translator
from ringkas.translation.budget import Budget

if TYPE_CHECKING:
    from ringkas.inference.generation import Generator


class Extractive(Summarizer):
    """With a translator it answers English in Indonesian. With a writer it rewrites Vietnamese,
    unless it is given a length."""

    def __init__(
        self,
        selectors: Mapping[Language, Ranker],
        synthetic: bool = False,
        open_translator: Callable[[], Translator] | None = None,
        writer: "Generator | None" = None,
    ) -> None:
        self.selectors, self.languages, self.synthetic = selectors, tuple(selectors), synthetic
        self._open_translator, self._writer = open_translator, writer

    @cached_property
    def translator(self) -> Translator:
        """Loaded on first use: only English articles need one."""
        if not self._open_translator:
            raise RingkasError("this model has no translator")
        return self._open_translator()

    def _summarize(
        self, texts: list[str], source: Language, sentences: int | None, max_words: int | None
    ) -> list[Summary]:
        selector = self.selectors[source]
        if source != "vi":
            translate = self._translate if source == "en" and self._open_translator else None
            found = extract(texts, selector, translate, sentences, max_words)
        elif not self._writer or sentences or max_words:
            found = vietnamese.choose(texts, selector, sentences, max_words)
        else:
            found = vietnamese.for_writer(texts, selector, self._writer.config.architecture)
            return list(map(Summary, self._writer.generate([*map(together, found)], "vi"), found))
        return [Summary(together(chosen), chosen) for chosen in found]

    def _translate(self, sentences: list[str]) -> list[str]:
        return self.translator.translate(sentences, "id")


def load_extractive(
    folder: Path, config: ExtractiveConfig, beam: int, int8: bool | None, budget: Budget
) -> Extractive:
    check_files(folder)
    load: Callable[[Language], Ranker] = partial(load_selector, folder)
    if not isinstance(config, SelectorConfig):
        from ringkas.extraction.legacy.loading import load_legacy_selector

        load = partial(load_legacy_selector, folder, config)
    writer = None
    if config.rewrites:
        from ringkas.inference.generation import Generator

        writer = Generator(folder / "writer", beam, int8)

    def open_translator() -> Translator:
        from ringkas.translation.loading import load_translator

        return load_translator(folder / "translator", budget, beam, int8, literal=True)

    selectors = {language: load(language) for language in config.languages}
    return Extractive(
        selectors, config.synthetic, open_translator if config.translates else None, writer
    )
