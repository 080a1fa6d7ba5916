"""The chance that a summary takes each sentence.

An editor goes down the article, and whether a sentence is taken depends on how full the summary
is, and on whether the sentence before was taken. That is a Markov chain. A network gives each
sentence a weight for each feature of the chain's state, and the forward algorithm sums over all
the summaries that could have been written so far.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ringkas.extraction.features import Article, Features
from ringkas.extraction.network import Network, sigmoid
from ringkas.extraction.tokens import Floats, Integers

_LEVELS, _LEVELS_PER_SUMMARY = 24, 16  # of how full the summary is
_MAX_FILL = (_LEVELS - 1) / _LEVELS_PER_SUMMARY
_SHORTENINGS = {1.0: 0.65, 0.7: 0.35}  # the share of a sentence that is kept, and its chance
_MAX_STEPS = 200  # by then every chance has settled, so later sentences do not move the chain


def state_features(fill: NDArray[Any], size: NDArray[Any], took_previous: NDArray[Any]) -> Floats:
    """[..., features]. The summary's `fill` and the sentence's `size` are in mean summaries."""
    fill, size, took_previous = np.broadcast_arrays(fill, size, took_previous)
    fill = np.minimum(_MAX_FILL, fill)
    fill_after = fill + np.minimum(_MAX_FILL, size)
    features = [np.ones(fill.shape), fill, fill == 0, took_previous, took_previous * fill]
    features += [3 * np.maximum(0, fill - knot) for knot in (0.6, 0.85)]
    features += [3 * np.maximum(0, fill_after - knot) for knot in (0.8, 1.05, 1.3)]
    return np.stack(features, axis=-1, dtype=np.float32)


def _tables() -> tuple[Floats, Floats]:
    """For a sentence of each size: every state's features, and where taking it leads."""
    levels = np.arange(_LEVELS)
    size, took_previous, fill = np.ix_(levels, np.arange(2), levels)
    states = state_features(fill / _LEVELS_PER_SUMMARY, size / _LEVELS_PER_SUMMARY, took_previous)
    moves = np.zeros((_LEVELS, _LEVELS, _LEVELS), np.float32)  # [size, from, to]
    for kept, chance in _SHORTENINGS.items():
        reached = np.minimum(_LEVELS - 1, kept * levels[:, None] + levels)
        moves += chance * np.maximum(0, 1 - abs(reached[:, :, None] - levels))
    return states, moves


_STATES, _MOVES = _tables()


def _chances(weights: Floats, sizes: Integers) -> Floats:
    state = np.zeros((2, _LEVELS), np.float32)  # [took the previous, fill]
    state[0, 0] = 1
    early, late = slice(_MAX_STEPS), slice(_MAX_STEPS, None)
    takes = sigmoid(np.einsum("spfw,sw->spf", _STATES[sizes[early]], weights[early]))
    taken = np.empty((len(takes), _LEVELS), np.float32)
    for index, (take, size) in enumerate(zip(takes, sizes[early].tolist(), strict=True)):
        taking = state * take
        taken[index] = moved = taking[0] + taking[1]
        state[0] += state[1] - moved
        state[1] = moved @ _MOVES[size]
    chances: Floats = taken.sum(axis=1)
    if len(sizes) > _MAX_STEPS:
        settled = np.einsum("zpfw,pf->zw", _STATES, state)[sizes[late]]
        chances = np.concatenate([chances, sigmoid((settled * weights[late]).sum(axis=1))])
    return chances


def inclusion_features(article: Article, network: Network, summary_words: float) -> Features:
    """For each distinct bigram, what the chain expects of the sentences that have it."""
    tokens, bigrams = article.tokens, article.bigrams
    outputs = network(article.sentence_features)
    sizes = np.minimum(_LEVELS - 1, np.rint(tokens.lengths / summary_words * _LEVELS_PER_SUMMARY))
    kept_if_taken = sigmoid(outputs[:, 0])
    kept = (_chances(outputs[:, 1:], sizes.astype(np.int64)) * kept_if_taken).clip(1e-3, 1 - 1e-3)
    surprise = -np.log1p(-kept)
    in_any = np.bincount(bigrams.type_of, surprise[tokens.sentence] * (bigrams.gap != 0))
    sentence = tokens.sentence[bigrams.first]
    return {
        "log_odds_from_any_sentence": np.log(np.expm1(np.minimum(10, in_any))),
        "log_odds_from_its_sentence": (np.log(kept) + surprise)[sentence],
        "kept_if_taken": kept_if_taken[sentence],
    }
