"""Scoring a selector, and the best lead to set beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row
from ringkas.extraction.ranking import Lead, Ranker
from ringkas.text.articles import article_sentences
from ringkas.text.cleaning import clean, joined, words

Pair = tuple[str, str]  # a document and its summary
_MAX_LEAD = 10


class Example(NamedTuple):
    sentences: list[str]
    summary: str


def pairs_of(rows: Iterable[Row], document: str, summary: str) -> list[Pair]:
    return [(joined(row[document]), joined(row[summary])) for row in rows]


def examples_of(pairs: Iterable[Pair]) -> Iterator[Example]:
    """Those that have both a document and a summary."""
    read = (Example(article_sentences(document), summary) for document, summary in pairs)
    return (example for example in read if example.sentences and words(example.summary))


class HeldOut:
    """Articles to score on. If `cleaned`, they are scored under the paper's cleaning."""

    def __init__(self, pairs: Iterable[Pair], cleaned: bool = False) -> None:
        self.examples, self._cleaned = list(examples_of(pairs)), cleaned
        if not self.examples:
            raise RingkasError("no validation article has both a document and a summary")
        self._references = [self._bigrams(example.summary) for example in self.examples]

    def _bigrams(self, text: str) -> Counter[tuple[str, str]]:
        return Counter(pairwise(words(clean(text) if self._cleaned else text)))

    def scores(self, ranker: Ranker) -> list[float]:
        """Each article's ROUGE-2 F1."""
        articles, scores = [example.sentences for example in self.examples], []
        rankings = ranker.rank(articles)
        for sentences, (chosen, _), wanted in zip(
            articles, rankings, self._references, strict=True
        ):
            found = self._bigrams(" ".join(sentences[index] for index in sorted(chosen)))
            scores.append(2 * (found & wanted).total() / max(1, found.total() + wanted.total()))
        return scores

    def rouge2(self, ranker: Ranker) -> float:
        return fmean(self.scores(ranker))

    def best_lead(self) -> Lead:
        return max((Lead(count) for count in range(1, _MAX_LEAD + 1)), key=self.rouge2)


def best_lead(validation: Iterable[Pair], cleaned: bool = False) -> Lead:
    """The number of opening sentences that scores the highest ROUGE-2; on a tie, the fewest."""
    return HeldOut(validation, cleaned).best_lead()
