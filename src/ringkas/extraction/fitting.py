"""Training the selector, from articles with summaries in the same language."""

import math
from collections.abc import Sequence
from itertools import chain, islice
from statistics import fmean, pstdev
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from ringkas.common.errors import RingkasError
from ringkas.config.learning import SelectorSettings
from ringkas.extraction.features import Article, describe
from ringkas.extraction.inclusion import inclusion_features, state_features
from ringkas.extraction.network import Network
from ringkas.extraction.network_fitting import fit_network
from ringkas.extraction.ranking import Lead
from ringkas.extraction.selector import Selector
from ringkas.extraction.tokens import Tokens, preceding, tokenize
from ringkas.extraction.validation import Example, HeldOut, Pair, examples_of
from ringkas.extraction.word_counts import WordCounter
from ringkas.models.folder import SelectorScores

_NETWORK_ARTICLES = 6000  # the word counts go on to read the rest
_TAKEN = 0.5  # a sentence counts as taken if the summary has more than this share of its bigrams
_BROKEN_BIGRAMS = 0.15  # the share of a taken sentence that a summary has, but in other bigrams


class FittedSelector(NamedTuple):
    ranker: Selector | Lead
    validation: SelectorScores


class _Labelled(NamedTuple):
    article: Article
    copied: NDArray[np.bool_]  # [tokens]: whether the summary has the bigram that starts there


def fit_selector(
    train: Sequence[Pair],
    validation: Sequence[Pair],
    settings: SelectorSettings,
    seed: int,
    cleaned: bool = False,
) -> FittedSelector:
    """The trained selector if it beats the best lead on `validation`, and otherwise that lead.

    With `cleaned`, it learns for and is scored by ROUGE under the paper's cleaning.
    """
    held_out = HeldOut(validation, cleaned)
    selector, lead = train_selector(train, settings, seed, cleaned), held_out.best_lead()
    scores = SelectorScores(
        articles=len(held_out.examples),
        trained_rouge2=held_out.rouge2(selector),
        lead_rouge2=held_out.rouge2(lead),
        lead_sentences=lead.sentences,
    )
    return FittedSelector(lead if scores.is_lead else selector, scores)


def train_selector(
    train: Sequence[Pair], settings: SelectorSettings, seed: int, cleaned: bool = False
) -> Selector:
    """As it comes out of training, whether or not it beats the lead."""

    def tokenized(example: Example) -> tuple[Tokens, Tokens]:
        return tokenize(example.sentences, cleaned), tokenize([example.summary], cleaned)

    unread = examples_of(train)
    if not (examples := list(islice(unread, _NETWORK_ARTICLES))):
        raise RingkasError("no training article has both a document and a summary")
    pairs = list(map(tokenized, examples))
    counter = WordCounter(len(train)) if settings.word_counts else None
    if counter:
        for pair in chain(pairs, map(tokenized, unread)):
            counter.add(*pair)
    labelled = []
    for example, (tokens, summary) in zip(examples, pairs, strict=True):
        evidence = counter.evidence_without(tokens, summary) if counter else None
        article = describe(example.sentences, tokens, evidence)
        labelled.append(_Labelled(article, np.isin(tokens.bigrams, summary.bigrams)))
    lengths = [len(summary.words) for _, summary in pairs]
    summary_words = fmean(lengths)
    sentence_network = _fit_sentences(labelled, summary_words, settings.width, seed)
    bigram_network = _fit_bigrams(labelled, sentence_network, summary_words, settings.width, seed)
    counts = counter.counts() if counter else None
    # Where summaries vary in length, the short ones weigh more in the mean F1.
    aimed_words = max(summary_words / 2, summary_words - pstdev(lengths))
    return Selector(sentence_network, bigram_network, counts, summary_words, aimed_words, cleaned)


def _steps(labelled: Sequence[_Labelled]) -> int:
    """More articles get more steps, but fewer for each."""
    return max(100, round(10 * math.sqrt(len(labelled))))


def _fit_sentences(
    labelled: Sequence[_Labelled], summary_words: float, width: int, seed: int
) -> Network:
    """With teacher forcing: each sentence is judged in the state that the real summary was in."""
    columns = []
    for article, copied in labelled:
        lengths = article.tokens.lengths
        kept = article.tokens.sentence_sums(copied) / lengths
        taken, size = kept > _TAKEN, lengths / summary_words
        added = taken * size * np.minimum(1, kept + _BROKEN_BIGRAMS)
        state = state_features(preceding(added).cumsum(), size, preceding(taken))
        columns.append((state, taken, kept, np.minimum(200, lengths) / 16))
    states, were_taken, shares, weights = (
        torch.from_numpy(np.concatenate(column)).float() for column in zip(*columns, strict=True)
    )

    def loss(outputs: Tensor, rows: Tensor) -> Tensor:
        logits = (outputs[:, 1:] * states[rows]).sum(dim=1)
        taking = cross_entropy(logits, were_taken[rows], weights[rows].sqrt())
        return taking + cross_entropy(outputs[:, 0], shares[rows], weights[rows] * were_taken[rows])

    features = [article.sentence_features for article, _ in labelled]
    sizes = (width, width, 1 + states.shape[1])
    return fit_network(
        features, loss, sizes, steps=_steps(labelled), batch_size=512, weight_decay=1.5, seed=seed
    )


def _fit_bigrams(
    labelled: Sequence[_Labelled], sentences: Network, summary_words: float, width: int, seed: int
) -> Network:
    features = [
        article.bigram_features | inclusion_features(article, sentences, summary_words)
        for article, _ in labelled
    ]
    labels = np.concatenate([copied[article.bigrams.first] for article, copied in labelled])
    targets = torch.from_numpy(labels).float()
    return fit_network(
        features,
        lambda outputs, rows: cross_entropy(outputs[:, 0], targets[rows]),
        (width, width, 1),
        steps=2 * _steps(labelled),
        batch_size=2048,
        weight_decay=20 / math.sqrt(len(labelled)),
        seed=seed,
    )
