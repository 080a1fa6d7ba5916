"""A two-way GRU over sentence features: the selector of the kind `extractive`."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ringkas.common.grouping import batched
from ringkas.extraction.legacy.gru_features import (
    BUCKETS,
    MEASURES,
    Features,
    describe,
    scored_words,
)
from ringkas.extraction.legacy.picks import Picks, ranking_of
from ringkas.extraction.ranking import Ranking

_BATCH, _BATCH_SENTENCES = 128, 4096
_CUE_WIDTH = 8
_MAX_REPEATED = 0.6  # of a sentence's word pairs, that the summary has already


class Reader(nn.Module):
    """Reads an article's sentences in both directions, and gives each a logit."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.cues = nn.Embedding(BUCKETS, _CUE_WIDTH, padding_idx=0)
        self.entry = nn.Linear(MEASURES + _CUE_WIDTH, width)
        self.onward, self.backward = (nn.GRU(width, width, batch_first=True) for _ in range(2))
        self.exit = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, articles: Sequence[Features]) -> Tensor:
        """[articles, sentences], padded at the end."""
        measures, cues = (
            pad_sequence(list(map(torch.from_numpy, part)), batch_first=True)
            for part in zip(*articles, strict=True)
        )
        said = self.cues(cues).sum(dim=2) * 0.1
        x = self.entry(torch.cat([measures, said], dim=2)).relu()
        # Reversed within its own length, so that no article reads another's padding.
        lengths = torch.tensor([len(article.cues) for article in articles])
        mirror = ((lengths[:, None] - 1 - torch.arange(x.shape[1])) % x.shape[1])[:, :, None]
        behind = self.backward(x.take_along_dim(mirror, dim=1))[0].take_along_dim(mirror, dim=1)
        states = torch.cat([x, self.onward(x)[0], behind], dim=2)
        return self.exit(states)[:, :, 0]


class GruSelector(nn.Module):
    summary_words: Tensor

    def __init__(self, width: int, readers: int) -> None:
        super().__init__()
        self.readers = nn.ModuleList(Reader(width) for _ in range(readers))
        self.register_buffer("summary_words", torch.zeros(()))  # the training summaries' mean

    def rank(self, articles: Sequence[Sequence[str]], count: int | None = None) -> list[Ranking]:
        ranked = [Ranking([], iter(())) for _ in articles]
        # By length, so that one long article does not pad the others.
        filled = sorted(
            (n for n, article in enumerate(articles) if article), key=lambda n: len(articles[n])
        )
        for batch in batched(filled, _BATCH, _BATCH_SENTENCES, lambda n: len(articles[n])):
            for n, worth in zip(batch, self.worth([articles[n] for n in batch]), strict=True):
                ranked[n] = ranking_of(self._picks(articles[n], worth), count)
        return ranked

    @torch.inference_mode()
    def worth(self, articles: Sequence[Sequence[str]]) -> list[list[float]]:
        """For each sentence, the share of its word pairs that a summary is expected to have."""
        features = list(map(describe, articles))
        shares = torch.stack([reader(features) for reader in self.readers]).sigmoid().mean(dim=0)
        return [row[: len(article)] for row, article in zip(shares.tolist(), articles, strict=True)]

    def _picks(self, sentences: Sequence[str], worth: Sequence[float]) -> Picks:
        said: set[tuple[str, ...]] = set()
        matches, length = 0.0, float(self.summary_words)
        for index in sorted(range(len(sentences)), key=lambda index: -worth[index]):
            tokens = scored_words(sentences[index])
            pairs: set[tuple[str, ...]] = set(pairwise(tokens)) or {tuple(tokens)}
            if len(pairs & said) <= _MAX_REPEATED * len(pairs):
                # F1 is the matches over both lengths, so it rises while a sentence is worth more.
                yield index, worth[index] >= matches / length
                said |= pairs
                matches, length = matches + worth[index] * len(tokens), length + len(tokens)
