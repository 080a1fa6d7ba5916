"""A network over pairs of syllables: the selector of the kind `vietnamese`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ringkas.extraction.legacy.pair_features import BUCKETS, MEASURES, Pairs, describe_pairs
from ringkas.extraction.legacy.picks import Picks, ranking_of
from ringkas.extraction.ranking import Ranking

_BREVITY = 0.7  # below 1, it favours shorter summaries than the expected ROUGE-2 alone would


class PairSelector(nn.Module):
    counts: Tensor  # of training articles that have a bucket, and of those whose summary has too
    summary_words: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        layers = nn.Linear(MEASURES + 6, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        self.judge = nn.Sequential(*layers, nn.Linear(width, 1), nn.Flatten(0))
        self.register_buffer("counts", torch.zeros(BUCKETS, 2, dtype=torch.int32))
        self.register_buffer("summary_words", torch.zeros(()))

    def features(self, pairs: Pairs) -> Tensor:
        seen, kept = self.counts[torch.from_numpy(pairs.buckets)].unbind(2)
        history = seen.log1p() / 3, ((kept + 0.3) / (seen + 8)).log() + 3
        return torch.cat([torch.from_numpy(pairs.measures), *history], dim=1)

    def rank(self, articles: Sequence[Sequence[str]], count: int | None = None) -> list[Ranking]:
        return [ranking_of(self._picks(a) if a else iter(()), count) for a in articles]

    def _picks(self, sentences: Sequence[str]) -> Picks:
        pairs, is_first = describe_pairs(sentences), True
        with torch.inference_mode():
            unsaid = self.judge(self.features(pairs)).sigmoid().numpy()
        matches, length = 0.0, _BREVITY * float(self.summary_words)
        while True:
            gains = np.bincount(pairs.sentence, unsaid[pairs.pair], len(pairs.lengths))
            scores = np.where(gains > 0, (matches + gains) / (length + pairs.lengths), 0)
            best = int(scores.argmax())
            if not is_first and scores[best] <= 0:
                return
            yield best, is_first or scores[best] > matches / length
            matches, length = matches + gains[best], length + pairs.lengths[best]
            unsaid[pairs.pair[pairs.sentence == best]] = 0
            is_first = False
