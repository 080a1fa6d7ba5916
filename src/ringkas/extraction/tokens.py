"""An article as arrays of hashed words and bigrams."""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]

_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NO_WORD = "_"  # stands in for a sentence without words, so that none is empty
NO_WORD_HASH = zlib.crc32(_NO_WORD.encode())


class Tokens(NamedTuple):
    """All but `lengths` and `starts` are [tokens], in the article's order."""

    spellings: list[str]
    words: Integers  # hashes of the lowercased words
    bigrams: Integers  # hashes of each word with the next, which may open the next sentence
    sentence: Integers
    lengths: Integers  # [sentences]
    starts: Integers  # [sentences]

    def sentence_sums(self, values: NDArray[np.number | np.bool]) -> Floats:
        """[..., tokens] to [..., sentences]."""
        sums: Floats = np.add.reduceat(values, self.starts, axis=-1, dtype=np.float32)
        return sums


def tokenize(sentences: Sequence[str], skip_brackets: bool) -> Tokens:
    if skip_brackets:
        sentences = [_BRACKETED.sub(" ", s) if "(" in s or "[" in s else s for s in sentences]
    by_sentence = [_WORD.findall(sentence) or [_NO_WORD] for sentence in sentences]
    spellings = [word for sentence in by_sentence for word in sentence]
    lowercased = " ".join(spellings).lower().encode().split()
    words = np.fromiter(map(zlib.crc32, lowercased), np.int64, len(spellings))
    lengths = np.fromiter(map(len, by_sentence), np.int64)
    bigrams = words * 1_000_003 + following(words)
    sentence = np.arange(len(lengths)).repeat(lengths)
    return Tokens(spellings, words, bigrams, sentence, lengths, lengths.cumsum() - lengths)


def following[Scalar: np.generic](values: NDArray[Scalar]) -> NDArray[Scalar]:
    """Each one's successor along the last axis. The last has zeros."""
    shifted = np.zeros(values.shape, values.dtype)
    shifted[..., :-1] = values[..., 1:]
    return shifted


def preceding[Scalar: np.generic](values: NDArray[Scalar]) -> NDArray[Scalar]:
    return following(values[..., ::-1])[..., ::-1]


class Occurrences(NamedTuple):
    """Where else in the article each token's word, or bigram, stands."""

    first: Integers  # [types]: the first token of each distinct one
    type_of: Integers  # [tokens]: its place in `first`
    spread: Integers  # [tokens]: how many sentences have it
    gap: Integers  # [tokens]: how many sentences back it last stood; 0 in the same, -1 in none


def occurrences(hashes: Integers, sentence: Integers) -> Occurrences:
    order = hashes.argsort(kind="stable")
    ordered, homes = hashes[order], sentence[order]
    opens = np.concatenate([[True], ordered[1:] != ordered[:-1]])
    types, gap = np.empty_like(order), np.empty_like(order)
    types[order] = opens.cumsum() - 1
    gap[order] = np.where(opens, -1, homes - preceding(homes))
    spread = np.bincount(types[gap != 0])[types]
    return Occurrences(order[opens], types, spread, gap)
