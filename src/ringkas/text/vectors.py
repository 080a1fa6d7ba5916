"""Word vectors for both languages in one space, trained here and aligned with a dictionary."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes

from ringkas.common.errors import RingkasError
from ringkas.text.cleaning import words

WordVectors = dict[str, NDArray[np.float32]]
_HELD_OUT_SHARE = 0.2


def train_vectors(texts: Iterable[str], dimension: int, epochs: int, seed: int) -> WordVectors:
    """Centred, unit-length skip-gram vectors. One worker keeps them reproducible."""
    model = Word2Vec(
        [words(text) for text in texts],
        vector_size=dimension,
        sg=1,
        min_count=3,
        epochs=epochs,
        seed=seed,
        workers=1,
    )
    matrix = _unit(model.wv.vectors)
    return dict(zip(model.wv.index_to_key, _unit(matrix - matrix.mean(0)), strict=True))


def _unit(matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(matrix / np.linalg.norm(matrix, axis=1, keepdims=True), np.float32)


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
