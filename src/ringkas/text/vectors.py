"""Word vectors for both languages in one space, trained here and aligned with a dictionary."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from ringkas.common.errors import RingkasError
from ringkas.text.cleaning import words

WordVectors = dict[str, NDArray[np.float32]]
_HELD_OUT_SHARE = 0.2
_MIN_COUNT, _WINDOW, _CONTEXT_SMOOTHING = 3, 5, 0.75  # as in word2vec


def train_vectors(texts: Iterable[str], dimension: int, seed: int) -> WordVectors:
    """Centred, unit-length vectors, from the truncated SVD of positive mutual information.

    That is the matrix which skip-gram factorizes (Levy and Goldberg, 2014).
    """
    lines = list(map(words, texts))
    counts = Counter(chain.from_iterable(lines))
    known = {word: n for n, word in enumerate(w for w in counts if counts[w] >= _MIN_COUNT)}
    if len(known) < 2:
        raise RingkasError("too few words occur often enough to train word vectors")
    pairs = _neighbours(lines, known).tocoo()
    totals = np.bincount(pairs.row, pairs.data, len(known))
    contexts = totals**_CONTEXT_SMOOTHING
    information = np.log(pairs.data * contexts.sum() / (totals[pairs.row] * contexts[pairs.col]))
    pairs.data = information.clip(min=0).astype(np.float32)
    pairs.eliminate_zeros()
    left, values, _ = svds(pairs.tocsr(), min(dimension, len(known) - 1), random_state=seed)
    matrix = _unit(np.pad(left * values**0.5, ((0, 0), (0, dimension - len(values)))))
    return dict(zip(known, _unit(matrix - matrix.mean(0)), strict=True))


def _neighbours(lines: Sequence[list[str]], known: dict[str, int]) -> csr_array:
    """How often two words stand within the window, the nearer the more."""
    gap = [-1] * _WINDOW
    stream = np.array(
        [n for line in lines for n in (*(known[w] for w in line if w in known), *gap)]
    )
    counts = csr_array((len(known), len(known)))
    for distance in range(1, _WINDOW + 1):
        pairs = np.stack([stream[:-distance], stream[distance:]])
        pairs = pairs[:, pairs.min(axis=0) >= 0]
        weights = np.full(pairs.shape[1], 1 - (distance - 1) / _WINDOW)
        counts += csr_array((weights, tuple(pairs)), counts.shape)
    return counts + counts.T


def _unit(matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    return np.asarray(matrix / lengths.clip(min=1e-12), np.float32)


def align(
    english: WordVectors, indonesian: WordVectors, dictionary: Sequence[Sequence[str]], seed: int
) -> tuple[WordVectors, dict[str, float]]:
    """Rotate the English vectors onto the Indonesian ones; test on words the fit never saw."""
    meanings = defaultdict(set)
    for source, target in dictionary:
        if source in english and target in indonesian:
            meanings[source].add(target)
    # Most of MUSE's entries map a name to itself, which would flatter the precision.
    translated = sorted(word for word in meanings if word not in meanings[word])
    held_out = random.Random(seed).sample(translated, int(len(translated) * _HELD_OUT_SHARE))
    if not held_out:
        raise RingkasError("too few of the dictionary's words occur in the text to align vectors")
    seen = [(w, t) for w in sorted(meanings.keys() - set(held_out)) for t in sorted(meanings[w])]
    rotation, _ = orthogonal_procrustes(
        np.stack([english[word] for word, _ in seen]),
        np.stack([indonesian[word] for _, word in seen]),
    )
    aligned = dict(zip(english, np.stack(list(english.values())) @ rotation, strict=True))

    candidates, matrix = list(indonesian), np.stack(list(indonesian.values()))
    hits = np.array(
        [
            [candidates[i] in meanings[word] for i in np.argsort(-(matrix @ aligned[word]))[:5]]
            for word in held_out
        ]
    )
    return aligned, {
        "held_out_words": len(held_out),
        "precision_at_1": float(hits[:, 0].mean()),
        "precision_at_5": float(hits.any(axis=1).mean()),
    }


def embedding_table(
    whole_words: dict[str, int], size: int, vectors: WordVectors, dimension: int
) -> NDArray[np.float32]:
    """One unit-length row for each subword that has a vector, and zeros for the rest."""
    table = np.zeros((size, dimension), np.float32)
    for word, index in whole_words.items():
        if word in vectors and (length := np.linalg.norm(vectors[word])):
            table[index] = vectors[word] / length
    return table
