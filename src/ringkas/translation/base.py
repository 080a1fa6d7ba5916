"""What every translator does the same way: split, look up, translate in batches, store."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from ringkas.config.base import Language
from ringkas.text.articles import readable
from ringkas.text.sentences import split_sentences, split_to_fit
from ringkas.translation.cache import TranslationCache


def sentences_of(text: str) -> list[str]:
    return split_sentences(readable(text))


class Translator(ABC):
    cache: TranslationCache | None = None
    show_progress = False
    synthetic = False
    paid = False

    @abstractmethod
    def identity(self) -> str:
        """Equal for two translators only if they give the same translations."""

    @abstractmethod
    def _fits(self, sentence: str, to: Language) -> bool:
        """Whether the back end takes this much text whole."""

    @abstractmethod
    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]: ...

    def _batches(self, sentences: list[str]) -> Iterator[list[str]]:
        """A batch is stored as soon as it is translated."""
        return (sentences[start : start + 2048] for start in range(0, len(sentences), 2048))

    def approve(self, characters: int) -> None:  # noqa: B027
        """Called with the size of a job before it starts. A paid back end may refuse."""

    def translate(self, sentences: Sequence[str], to: Language) -> list[str]:
        """As many translations as sentences. A long sentence is split and joined, never cut."""
        pieces, known, missing = self._plan(sentences, to)
        with tqdm(
            desc=f"into {to}",
            total=len(missing),
            unit="sentence",
            mininterval=2,
            disable=not (self.show_progress and missing),
        ) as bar:
            for batch in self._batches(missing):
                outputs = (" ".join(text.split()) for text in self._translate_batch(batch, to))
                translated = dict(zip(batch, outputs, strict=True))
                if self.cache:
                    self.cache.store(to, translated)
                known |= translated
                bar.update(len(batch))
        return [" ".join(filter(None, map(known.get, parts))) for parts in pieces]

    def translate_groups(self, groups: Sequence[Sequence[str]], to: Language) -> list[list[str]]:
        translations = iter(self.translate([s for group in groups for s in group], to))
        return [[next(translations) for _ in group] for group in groups]

    def translate_texts(self, texts: Sequence[str], to: Language) -> list[str]:
        """Texts of any length. A model that learnt from sentences would shorten a paragraph."""
        groups = self.translate_groups(list(map(sentences_of, texts)), to)
        return [" ".join(filter(None, group)) for group in groups]

    def untranslated_characters(self, sentences: Sequence[str], to: Language) -> int:
        return sum(map(len, self._plan(sentences, to)[2]))

    def is_stored(self, sentences: Sequence[str], to: Language) -> list[bool]:
        pieces, known, _ = self._plan(sentences, to)
        return [all(piece in known for piece in parts) for parts in pieces]

    def _plan(
        self, sentences: Sequence[str], to: Language
    ) -> tuple[list[list[str]], dict[str, str], list[str]]:
        """Each sentence's pieces, the translations already stored, and the pieces still to do."""
        texts = (" ".join(sentence.split()) for sentence in sentences)
        pieces = [split_to_fit(text, lambda piece: self._fits(piece, to)) for text in texts]
        distinct = {piece for parts in pieces for piece in parts if piece}
        known = self.cache.find(to, distinct) if self.cache else {}
        # A fixed order, so that a resumed run forms the same batches as an undisturbed one.
        return pieces, known, sorted(distinct - known.keys(), key=lambda text: (len(text), text))
