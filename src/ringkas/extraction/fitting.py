"""Teaching the selector, from articles with summaries in the same language."""

import random
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple, cast

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ringkas.common.errors import RingkasError
from ringkas.common.grouping import batched
from ringkas.config.learning import SelectorSettings
from ringkas.extraction.features import Features, describe, scored_words
from ringkas.extraction.selector import Reader, Selector
from ringkas.text.articles import article_sentences

_BATCH, _BATCH_SENTENCES = 32, 4096
_LEARNING_RATE = 0.01
_ROUGE_WEIGHT, _SHARPNESS = 24.0, 1.5
_MIN_STEPS = 100  # a corpus of a few dozen articles is a single batch


class _Example(NamedTuple):
    features: Features
    shares: Tensor  # of each sentence's word pairs, that the summary has
    weights: Tensor  # how many word pairs each has


def _example(sentences: list[str], summary: list[str]) -> _Example:
    wanted = set(pairwise(summary))
    pairs = [list(pairwise(scored_words(sentence))) for sentence in sentences]
    shares = [
        sum(pair in wanted for pair in sentence_pairs) / max(1, len(sentence_pairs))
        for sentence_pairs in pairs
    ]
    return _Example(describe(sentences), torch.tensor(shares), torch.tensor([*map(len, pairs)]) + 1)


def fit_selector(
    articles: Sequence[tuple[str, str]], settings: SelectorSettings, seed: int
) -> Selector:
    """`articles` are documents with their summaries."""
    read = [(article_sentences(document), scored_words(summary)) for document, summary in articles]
    if not (usable := [article for article in read if all(article)]):
        raise RingkasError("no training article has both a document and a summary")
    examples = [_example(*article) for article in usable]
    torch.manual_seed(seed)
    selector, draw = Selector(settings), random.Random(seed)
    selector.summary_words.fill_(fmean(len(summary) for _, summary in usable))
    for reader in selector.readers:
        batches: list[list[_Example]] = []
        epochs = 0
        while epochs < settings.epochs or len(batches) < _MIN_STEPS:
            batches, epochs = batches + _epoch(examples, draw), epochs + 1
        _fit_reader(cast(Reader, reader), batches, selector.summary_words)
    return selector.eval()


def _epoch(examples: list[_Example], draw: random.Random) -> list[list[_Example]]:
    ordered = sorted(examples, key=lambda example: len(example.shares) * draw.uniform(1, 1.5))
    batches = list(batched(ordered, _BATCH, _BATCH_SENTENCES, lambda example: len(example.shares)))
    return draw.sample(batches, len(batches))


def _fit_reader(reader: Reader, batches: list[list[_Example]], summary_words: Tensor) -> None:
    """Cross-entropy makes the shares mean something; a smooth ROUGE-2 sharpens the close calls."""
    optimizer = torch.optim.Adam(reader.parameters(), fused=True)
    threshold = torch.tensor(0.25)  # the worth from which `Selector.choose` takes a sentence
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * (1 - step / len(batches))
        features, *rest = zip(*batch, strict=True)
        shares, weights = (pad_sequence(list(part), batch_first=True) for part in rest)
        logits = reader(features)
        entropy = functional.binary_cross_entropy_with_logits(
            logits, shares, weights, reduction="sum"
        )
        taken = weights * (_SHARPNESS * (logits - threshold.logit(1e-3))).sigmoid()
        half_rouge = ((taken * shares).sum(dim=1) / (taken.sum(dim=1) + summary_words)).mean()
        threshold = threshold.lerp(half_rouge.detach(), 0.1)
        optimizer.zero_grad()
        (entropy / len(batch) / summary_words - _ROUGE_WEIGHT * half_rouge).backward()
        optimizer.step()
