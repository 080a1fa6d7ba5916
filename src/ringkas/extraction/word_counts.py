"""What the training articles say about each word and bigram. Only hashes are kept, no text."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringkas.extraction.tokens import Floats, Integers, Tokens

_BUCKETS_PER_ARTICLE = 128
_MAX_BIGRAM_BUCKETS, _MAX_WORD_BUCKETS = 2**20, 2**16
_LEVELS = 20  # of a stored byte, for each factor of e in a count
_OPENING_SENTENCES = 2
_OPENING_PRIOR = 10  # articles' worth of evidence that a word says nothing about the opening


class Evidence(NamedTuple):
    """For each token. A count is the logarithm of one more than it."""

    word: Floats  # [2, tokens]: articles that have it, and those whose summary has it too
    bigram: Floats  # likewise
    opening: Floats  # [tokens]: how much more than usual those summaries take from the opening


class WordCounts(NamedTuple):
    word: NDArray[np.uint8]  # [2, buckets]
    bigram: NDArray[np.uint8]  # [2, buckets]
    opening: NDArray[np.float16]  # [buckets]

    def evidence(self, tokens: Tokens) -> Evidence:
        return Evidence(
            _from_bytes(_looked_up(self.word, tokens.words)),
            _from_bytes(_looked_up(self.bigram, tokens.bigrams)),
            _looked_up(self.opening, tokens.words).astype(np.float32),
        )


class WordCounter:
    def __init__(self, articles: int) -> None:
        buckets = min(_MAX_BIGRAM_BUCKETS, _BUCKETS_PER_ARTICLE * articles)
        self._bigram = np.zeros((2, buckets), np.int32)
        self._word = np.zeros((2, min(_MAX_WORD_BUCKETS, buckets)), np.int32)
        self._opening = np.zeros(self._word.shape[1])
        self._articles, self._opening_total = 0, 0.0

    def add(self, article: Tokens, summary: Tokens, times: int = 1) -> None:
        """With `times` at -1, it takes the article out again."""
        copied = np.isin(article.bigrams, summary.bigrams)
        # An index that is repeated adds only once, so each article counts once.
        for table, hashes, kept in (
            (self._word, article.words, np.isin(article.words, summary.words)),
            (self._bigram, article.bigrams, copied),
        ):
            buckets = hashes % table.shape[1]
            table[0, buckets] += times
            table[1, buckets[kept]] += times
        opening = times * float(copied[article.sentence < _OPENING_SENTENCES].mean())
        self._opening[article.words % len(self._opening)] += opening
        self._articles += times
        self._opening_total += opening

    def evidence_without(self, article: Tokens, summary: Tokens) -> Evidence:
        """As if the article were new: from counts that held its summary, a network would cheat."""
        self.add(article, summary, -1)
        word = _looked_up(self._word, article.words)
        evidence = Evidence(
            _from_bytes(_to_bytes(word)),
            _from_bytes(_to_bytes(_looked_up(self._bigram, article.bigrams))),
            self._above_usual(_looked_up(self._opening, article.words), word[0]),
        )
        self.add(article, summary)
        return evidence

    def counts(self) -> WordCounts:
        opening = self._above_usual(self._opening, self._word[0]).astype(np.float16)
        return WordCounts(_to_bytes(self._word), _to_bytes(self._bigram), opening)

    def _above_usual(self, totals: NDArray[np.float64], articles: NDArray[np.int32]) -> Floats:
        usual = self._opening_total / max(1, self._articles)
        return ((totals - usual * articles) / (articles + _OPENING_PRIOR)).astype(np.float32)


def _looked_up[Scalar: np.generic](table: NDArray[Scalar], hashes: Integers) -> NDArray[Scalar]:
    return table.take(hashes % table.shape[-1], axis=-1)


def _to_bytes(counts: NDArray[np.int32]) -> NDArray[np.uint8]:
    return np.asarray(np.minimum(255, np.rint(_LEVELS * np.log1p(counts))), np.uint8)


def _from_bytes(stored: NDArray[np.uint8]) -> Floats:
    return (stored / _LEVELS).astype(np.float32)
