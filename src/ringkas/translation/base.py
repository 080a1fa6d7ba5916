"""What every translator does the same way: split, look up, translate, store, check and retry."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self

from tqdm import tqdm

from ringkas.config.base import Language
from ringkas.text.articles import readable
from ringkas.text.sentences import split_sentences, split_to_fit
from ringkas.translation.cache import TranslationCache
from ringkas.translation.masking import Masked, Translation

ALTERNATIVES = 8  # hypotheses for a sentence that is translated again


def sentences_of(text: str) -> list[str]:
    return split_sentences(readable(text))


class Translator(ABC):
    cache: TranslationCache | None = None
    show_progress = False
    synthetic = False
    paid = False
    checks = True

    @abstractmethod
    def identity(self) -> str:
        """Equal for two translators only if they give the same translations."""

    @abstractmethod
    def _fits(self, sentence: str, to: Language) -> bool:
        """Whether the back end takes this much text whole."""

    @abstractmethod
    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]: ...

    def _alternatives(self, sentences: list[str], to: Language) -> list[list[str]]:
        """Several translations of each, best first, if the back end can give them."""
        return [[text] for text in self._drafts(sentences, to)]

    def _batches(self, sentences: list[str]) -> Iterator[list[str]]:
        """A batch is stored as soon as it is translated."""
        return (sentences[start : start + 2048] for start in range(0, len(sentences), 2048))

    def approve(self, characters: int) -> None:  # noqa: B027
        """Called with the size of a job before it starts. A paid back end may refuse."""

    def unchecked(self) -> Self:
        """The back end as it is, for a study of what it does to a text."""
        plain = copy(self)
        plain.checks = False
        return plain

    def translate(self, sentences: Sequence[str], to: Language) -> list[str]:
        """As many translations as sentences. A long sentence is split and joined, never cut."""
        return [translation.text for translation in self.translate_checked(sentences, to)]

    def translate_checked(self, sentences: Sequence[str], to: Language) -> list[Translation]:
        """As `translate`, with what the checks found. A paid back end gets no second try."""
        if not self.checks:
            return [Translation(text) for text in self._drafts(sentences, to)]
        masks = self._first_masks(sentences, to)
        drafts = self._drafts([mask.request for mask in masks], to)
        found = [mask.restore(draft) for mask, draft in zip(masks, drafts, strict=True)]
        faulty = [index for index, each in enumerate(found) if each.faults and not self.paid]
        found_again = self._again([masks[i] for i in faulty], [found[i] for i in faulty], to)
        for index, translation in zip(faulty, found_again, strict=True):
            found[index] = translation._replace(retranslated=True)
        return found

    def _first_masks(self, sentences: Sequence[str], to: Language) -> list[Masked]:
        """A paid back end's only try hides the amounts too, unless it is already paid for."""
        stored = self.is_stored(sentences, to) if self.paid else [False] * len(sentences)
        return [
            Masked(sentence, to, spans=not known, amounts=self.paid and not known)
            for sentence, known in zip(sentences, stored, strict=True)
        ]

    def _again(
        self, masks: list[Masked], first: list[Translation], to: Language
    ) -> list[Translation]:
        """From a wider search, and then with the amounts and the lost names hidden too."""
        best = self._improved(masks, first, to)
        stronger = [
            mask.stronger(found.text) if found.faults else None
            for mask, found in zip(masks, best, strict=True)
        ]
        return self._improved(stronger, best, to)

    def _improved(
        self, masks: Sequence[Masked | None], best: list[Translation], to: Language
    ) -> list[Translation]:
        """Of those with the fewest faults, the earliest."""
        requests = list(dict.fromkeys(mask.request for mask in masks if mask))
        short = [request for request in requests if request and self._fits(request, to)]
        outputs = dict(zip(short, self._alternatives(short, to), strict=True)) if short else {}
        long = [request for request in requests if request not in outputs]
        outputs |= {r: [draft] for r, draft in zip(long, self._drafts(long, to), strict=True)}
        return [
            min(found, *map(mask.restore, outputs[mask.request]), key=lambda t: len(t.faults))
            if mask
            else found
            for mask, found in zip(masks, best, strict=True)
        ]

    def _drafts(self, sentences: Sequence[str], to: Language) -> list[str]:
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
        return [translation.text for translation in self.translate_texts_checked(texts, to)]

    def translate_texts_checked(self, texts: Sequence[str], to: Language) -> list[Translation]:
        """Texts of any length. A model that learnt from sentences would shorten a paragraph."""
        groups = list(map(sentences_of, texts))
        found = iter(self.translate_checked([s for group in groups for s in group], to))
        return [Translation.joined([next(found) for _ in group]) for group in groups]

    def untranslated_characters(self, sentences: Sequence[str], to: Language) -> int:
        if self.checks:
            sentences = [mask.request for mask in self._first_masks(sentences, to)]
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
