"""Which sentences belong in the summary, and how many."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ringkas.common.grouping import batched
from ringkas.config.learning import SelectorSettings
from ringkas.extraction.features import BUCKETS, MEASURES, Features, describe, scored_words

_BATCH, _BATCH_SENTENCES = 128, 4096
_CUE_WIDTH = 8
_DROPOUT = 0.2
_MAX_REPEATED = 0.6  # of a sentence's word pairs, that the summary has already


class Reader(nn.Module):
    """Reads an article's sentences in both directions, and gives each a logit."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.cues = nn.Embedding(BUCKETS, _CUE_WIDTH, padding_idx=0)
        nn.init.zeros_(self.cues.weight)
        self.entry = nn.Linear(MEASURES + _CUE_WIDTH, width)
        self.onward, self.backward = (nn.GRU(width, width, batch_first=True) for _ in range(2))
        self.exit = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, articles: Sequence[Features]) -> Tensor:
        """[articles, sentences], padded at the end."""
        measures, cues = (
            pad_sequence(list(map(torch.from_numpy, part)), batch_first=True)
            for part in zip(*articles, strict=True)
        )
        if self.training:
            cues = cues * (torch.rand(cues.shape) > 0.5)
        said = self.cues(cues).sum(dim=2) * (0.2 if self.training else 0.1)
        x = self.entry(torch.cat([measures, said], dim=2)).relu()
        # Reversed within its own length, so that no article reads another's padding.
        lengths = torch.tensor([len(article.cues) for article in articles])
        mirror = ((lengths[:, None] - 1 - torch.arange(x.shape[1])) % x.shape[1])[:, :, None]
        behind = self.backward(x.take_along_dim(mirror, dim=1))[0].take_along_dim(mirror, dim=1)
        states = torch.cat([x, self.onward(x)[0], behind], dim=2)
        return self.exit(functional.dropout(states, _DROPOUT, self.training))[:, :, 0]


class Selector(nn.Module):
    summary_words: Tensor

    def __init__(self, settings: SelectorSettings) -> None:
        super().__init__()
        self.readers = nn.ModuleList(Reader(settings.width) for _ in range(settings.readers))
        self.register_buffer("summary_words", torch.zeros(()))  # the training summaries' mean

    def rank(self, articles: Sequence[Sequence[str]], count: int | None) -> list[list[int]]:
        ranked: list[list[int]] = [[] for _ in articles]
        # By length, so that one long article does not pad the others.
        filled = sorted(
            (n for n, article in enumerate(articles) if article), key=lambda n: len(articles[n])
        )
        for batch in batched(filled, _BATCH, _BATCH_SENTENCES, lambda n: len(articles[n])):
            for n, worth in zip(batch, self.worth([articles[n] for n in batch]), strict=True):
                ranked[n] = self.choose(articles[n], worth, count)
        return ranked

    @torch.inference_mode()
    def worth(self, articles: Sequence[Sequence[str]]) -> list[list[float]]:
        """For each sentence, the share of its word pairs that a summary is expected to have."""
        features = list(map(describe, articles))
        shares = torch.stack([reader(features) for reader in self.readers]).sigmoid().mean(dim=0)
        return [row[: len(article)] for row, article in zip(shares.tolist(), articles, strict=True)]

    def choose(
        self, sentences: Sequence[str], worth: Sequence[float], count: int | None = None
    ) -> list[int]:
        """Best first: `count` sentences, or as many as raise the expected ROUGE-2."""
        chosen: list[int] = []
        said: set[tuple[str, ...]] = set()
        matches, length = 0.0, float(self.summary_words)
        for index in sorted(range(len(sentences)), key=lambda index: -worth[index]):
            # F1 is the matches over the two lengths, so it rises while a sentence is worth more.
            if len(chosen) == count or (count is None and worth[index] < matches / length):
                break
            tokens = scored_words(sentences[index])
            pairs: set[tuple[str, ...]] = set(pairwise(tokens)) or {tuple(tokens)}
            if len(pairs & said) <= _MAX_REPEATED * len(pairs):
                chosen.append(index)
                said |= pairs
                matches, length = matches + worth[index] * len(tokens), length + len(tokens)
        return chosen
