"""What is known of each distinct pair of neighbouring syllables in an article."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringkas.text.cleaning import words

BUCKETS = 2**21  # for hashed syllables and pairs
MEASURES = 20
Numbers = NDArray[np.int64]


class Pairs(NamedTuple):
    """The last two list where pairs occur, once for each sentence that has them."""

    buckets: Numbers  # [pairs, 3]: of the pair, and of its two syllables
    measures: NDArray[np.float32]  # [pairs, MEASURES]
    lengths: Numbers  # of the sentences
    sentence: Numbers
    pair: Numbers


def _hashes(tokens: Sequence[str]) -> Numbers:
    return np.fromiter((zlib.crc32(token.encode()) for token in tokens), np.int64, len(tokens))


def _keys(hashes: Numbers) -> Numbers:
    return hashes[:-1] * 1_000_003 + hashes[1:]


def describe_pairs(sentences: Sequence[str]) -> Pairs:
    tokens = list(map(words, sentences))
    count, lengths = len(sentences), np.array([len(sentence_tokens) for sentence_tokens in tokens])
    flat = [token for sentence_tokens in tokens for token in sentence_tokens]
    hashes, home = _hashes(flat), np.repeat(np.arange(count), lengths)
    starts = np.flatnonzero(home[:-1] == home[1:])
    keys, firsts, pair_at = np.unique(_keys(hashes)[starts], return_index=True, return_inverse=True)
    sentence, pair = np.divmod(np.unique(home[starts] * len(keys) + pair_at), max(1, len(keys)))
    spread = np.bincount(pair)
    sizes = np.maximum(1, np.bincount(sentence, minlength=count))
    central = np.bincount(sentence, np.log(spread[pair]), count) / sizes
    most_central, spread_at = np.zeros(len(keys)), np.zeros(len(flat) + 1)
    np.maximum.at(most_central, pair, central[sentence])
    spread_at[starts] = spread[pair_at]
    _, syllable_at, uses = np.unique(hashes, return_inverse=True, return_counts=True)
    names = set(words(" ".join(t for s in sentences for t in s.split()[1:] if t[0].isupper())))
    kinds = np.array([(token in names, token.isdigit()) for token in flat]).reshape(-1, 2)
    at = starts[firsts]  # where each pair first stands
    first = home[at]
    offset = at - (lengths.cumsum() - lengths)[first]
    counts = [uses[syllable_at[at]], uses[syllable_at[at + 1]], first, offset, lengths[first]]
    measures = [
        np.log(spread),
        4 * spread / count,
        *(np.log1p(each) / 2 for each in [*counts, np.full(len(at), count)]),
        first == 0,
        first == 1,
        first / count,
        offset / lengths[first],
        np.log1p(spread_at[at - 1]),
        np.log1p(spread_at[at + 1]),
        2 * most_central,
        2 * central[first],
        *kinds[at].T,
        *kinds[at + 1].T,
    ]
    buckets = np.stack([keys, hashes[at], hashes[at + 1]], axis=1) % BUCKETS
    return Pairs(buckets, np.stack(measures, axis=1, dtype=np.float32), lengths, sentence, pair)
