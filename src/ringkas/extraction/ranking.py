"""What every selector gives: a summary's sentences, and after them the next best."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

from ringkas.text.cleaning import words

_MAX_REPEATED = 0.6  # of a sentence's bigrams, that earlier choices have already


class Ranking(NamedTuple):
    """Indices of an article's sentences, best first."""

    chosen: list[int]
    runners_up: Iterator[int]  # worked out only when asked for


class Ranker(Protocol):
    def rank(self, articles: Sequence[Sequence[str]], count: int | None = None) -> list[Ranking]:
        """Each article is its sentences. Without a `count`, the ranker chooses how many."""


class RepeatFilter:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences
        self._said: set[tuple[str, ...]] = set()

    def admits(self, index: int) -> bool:
        """Whether the sentence says enough that no admitted one does. If so, it is admitted."""
        tokens = words(self._sentences[index])
        bigrams: set[tuple[str, ...]] = set(pairwise(tokens)) or {tuple(tokens)}
        if is_new := len(bigrams & self._said) <= _MAX_REPEATED * len(bigrams):
            self._said |= bigrams
        return is_new


def first_of(order: Iterable[int], count: int) -> Ranking:
    rest = iter(order)
    return Ranking([index for _, index in zip(range(count), rest, strict=False)], rest)


@dataclass(frozen=True)
class Lead:
    """An article's first sentences, less any that repeat."""

    sentences: int

    def rank(self, articles: Sequence[Sequence[str]], count: int | None = None) -> list[Ranking]:
        orders = (filter(RepeatFilter(article).admits, range(len(article))) for article in articles)
        return [first_of(order, count or self.sentences) for order in orders]
