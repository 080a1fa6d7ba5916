"""Practice articles: new articles put together from the training articles' own sentences.

A few thousand articles are memorized before a Transformer learns to follow its source. An article
of sentences drawn at random cannot be, and its summary is simply its opening.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count
from typing import Self

import numpy as np

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row
from ringkas.config.base import Language
from ringkas.config.learning import Architecture, PracticeSettings, Truncation
from ringkas.text.subwords import Subwords, mark_source, mark_target
from ringkas.training.batches import Example

# Shorter ones are mostly credits and fragments, and longer ones lists.
_SENTENCE_WORDS = range(3, 51)


@dataclass(frozen=True)
class Practice:
    """All that is drawn follows from the seed and the epoch, and nothing from the model's task."""

    settings: PracticeSettings
    tokens: Mapping[Language, Sequence[list[int]]]  # of each sentence, in the same order
    words: Sequence[int]  # in each sentence's Indonesian
    reads: Language
    writes: Sequence[Language]  # one for each decoder
    truncation: Truncation
    shape: Architecture

    @classmethod
    def from_sentences(
        cls,
        sentences: Sequence[Row],
        subwords: Mapping[Language, Subwords],
        settings: PracticeSettings,
        languages: Sequence[Language],
        truncation: Truncation,
        shape: Architecture,
    ) -> Self:
        """`sentences` holds each in both languages, and `languages` are read and then written."""
        usable = [
            {"en": pair["sentence_eng"], "id": pair["sentence_ina"]}
            for pair in sentences
            if all(len(text.split()) in _SENTENCE_WORDS for text in pair.values())
        ]
        if not usable:
            raise RingkasError("the training articles have no sentences for practice articles")
        return cls(
            settings,
            {to: [subwords[to].encode(pair[to]) for pair in usable] for to in subwords},
            [len(pair["id"].split()) for pair in usable],
            languages[0],
            languages[1:],
            truncation,
            shape,
        )

    def epoch(self, real: Sequence[Example], seed: int, epoch: int, phase: int) -> list[Example]:
        """Every sentence is in one summary, and real articles make up the phase's share."""
        random, options = np.random.default_rng([seed, epoch, 1]), self.settings.phases[phase]
        examples = [
            self._example(summary, rest)
            for summary, rest in self._articles(options.sentences, random)
        ]
        wanted = round(len(examples) * options.real_share / (1 - options.real_share))
        chosen = np.resize(random.permutation(len(real)), wanted).tolist()
        return examples + [real[index] for index in chosen]

    def _articles(
        self, sentences: tuple[int, int], random: np.random.Generator
    ) -> Iterator[tuple[list[int], list[int]]]:
        """The numbers of each article's summary sentences, and of those that follow them."""
        total = len(self.words)
        unused = random.permutation(total).tolist()
        sizes = iter(random.integers(*sentences, size=total, endpoint=True).tolist())
        while unused:
            size, summary, words = next(sizes), list[int](), 0
            while unused and len(summary) < size and words < self.settings.summary_words:
                summary.append(unused.pop())
                words += self.words[summary[-1]]
            rest = size - len(summary)
            yield summary, random.integers(total, size=rest).tolist() if rest else []

    def _example(self, summary: list[int], rest: list[int]) -> Example:
        def text(sentences: list[int], language: Language) -> list[int]:
            return list(chain.from_iterable(self.tokens[language][n] for n in sentences))

        shape = self.shape
        return (
            mark_source(text(summary + rest, self.reads), shape.max_source_tokens, self.truncation),
            *(mark_target(text(summary, to), shape.max_target_tokens, to) for to in self.writes),
        )

    def phase_after(self, step: int, max_steps: int) -> tuple[int, int]:
        """The phase of the update that follows `step` updates, and how many more it lasts."""
        ends = accumulate(phase.steps_share for phase in self.settings.phases[:-1])
        last_steps = [*(round(end * max_steps) for end in ends), max_steps]
        return next(((n, last - step) for n, last in zip(count(), last_steps) if last > step))
