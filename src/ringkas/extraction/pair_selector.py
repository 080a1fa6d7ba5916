"""Choosing sentences by the chance that a summary has each of their pairs of syllables.

A Vietnews abstract is no extract: it shares a few phrases with many sentences. Judging sentences
whole, as for Indonesian, then does no better than taking the first two.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ringkas.common.cores import in_shares
from ringkas.common.errors import RingkasError
from ringkas.config.learning import PairSettings
from ringkas.extraction.pair_features import BUCKETS, MEASURES, Pairs, buckets_of, describe_pairs
from ringkas.text.articles import article_sentences
from ringkas.text.cleaning import words

_MAX_EXAMPLES, _BATCH, _LEARNING_RATE = 6000, 2048, 0.01
_BREVITY = 0.7  # below 1, it favours shorter summaries than the expected ROUGE-2 alone would


def _counts(articles: Sequence[tuple[str, str]]) -> NDArray[np.int32]:
    counts = np.zeros((BUCKETS, 2), np.int32)
    for document, summary in articles:
        buckets = buckets_of(document)
        counts[buckets, 0] += 1
        counts[np.intersect1d(buckets, buckets_of(summary), assume_unique=True), 1] += 1
    return counts


class PairSelector(nn.Module):
    counts: Tensor  # of training articles that have a bucket, and of those whose summary has too
    summary_words: Tensor

    def __init__(self, settings: PairSettings) -> None:
        super().__init__()
        width = settings.width
        layers = nn.Linear(MEASURES + 6, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        self.judge = nn.Sequential(*layers, nn.Linear(width, 1), nn.Flatten(0))
        self.register_buffer("counts", torch.zeros(BUCKETS, 2, dtype=torch.int32))
        self.register_buffer("summary_words", torch.zeros(()))

    def features(self, pairs: Pairs) -> Tensor:
        seen, kept = self.counts[torch.from_numpy(pairs.buckets)].unbind(2)
        history = seen.log1p() / 3, ((kept + 0.3) / (seen + 8)).log() + 3
        return torch.cat([torch.from_numpy(pairs.measures), *history], dim=1)

    def count(self, articles: Sequence[tuple[str, str]]) -> None:
        for counts in in_shares(_counts, articles):
            self.counts += torch.from_numpy(counts)

    @torch.inference_mode()
    def rank(self, articles: Sequence[Sequence[str]], count: int | None) -> list[list[int]]:
        """Best first: `count` sentences, or as many as raise the expected ROUGE-2."""
        return [
            self._choose(describe_pairs(sentences), count) if sentences else []
            for sentences in articles
        ]

    def _choose(self, pairs: Pairs, count: int | None) -> list[int]:
        unsaid = self.judge(self.features(pairs)).sigmoid().numpy()
        chosen: list[int] = []
        matches, length = 0.0, _BREVITY * float(self.summary_words)
        while len(chosen) != count:
            gains = np.bincount(pairs.sentence, unsaid[pairs.pair], len(pairs.lengths))
            scores = np.where(gains > 0, (matches + gains) / (length + pairs.lengths), 0)
            best = int(scores.argmax())
            if chosen and scores[best] <= (0 if count else matches / length):
                break
            chosen.append(best)
            matches, length = matches + gains[best], length + pairs.lengths[best]
            unsaid[pairs.pair[pairs.sentence == best]] = 0
        return chosen


def fit_pair_selector(
    articles: Sequence[tuple[str, str]], settings: PairSettings, seed: int
) -> PairSelector:
    """`articles` are documents with their summaries."""
    torch.manual_seed(seed)
    selector, held = PairSelector(settings), min(_MAX_EXAMPLES, len(articles) // 4)
    # The network learns from articles that the counts leave out, as a new article will be.
    selector.count(articles[held:])
    read = ((article_sentences(document), summary) for document, summary in articles[:held])
    if not (
        examples := [
            (describe_pairs(sentences), buckets_of(summary))
            for sentences, summary in read
            if sentences
        ]
    ):
        raise RingkasError("there are too few training articles to learn from")
    features = torch.cat([selector.features(pairs) for pairs, _ in examples])
    labels = np.concatenate([np.isin(pairs.buckets[:, 0], wanted) for pairs, wanted in examples])
    targets = torch.from_numpy(labels).float()
    optimizer = torch.optim.Adam(selector.parameters(), fused=True)
    for step in range(settings.steps):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * (1 - step / settings.steps)
        rows = torch.randint(len(targets), (_BATCH,))
        optimizer.zero_grad()
        logits = selector.judge(features[rows])
        nn.functional.binary_cross_entropy_with_logits(logits, targets[rows]).backward()
        optimizer.step()
    selector.count(articles[:held])
    selector.summary_words.fill_(fmean(len(words(summary)) for _, summary in articles))
    return selector.eval()
