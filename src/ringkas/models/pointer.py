"""A copy mechanism with a lexical shortlist: it writes a source token, or a listed translation.

One softmax spans a few free tokens and each source position's shortlist. So the vocabulary can
hold whole words at the cost of a small one, and names and numbers need not be learnt.
docs/architecture.md takes a sentence through it.

Shapes: B documents, S source and T target positions, K translations of a token, F free tokens.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ringkas.config.learning import PointerSettings
from ringkas.models.layers import Linear
from ringkas.text.subwords import PAD, START_OF, UNKNOWN

LEAST_CHANCE = 1e-30  # whose logarithm is finite
NEVER = -1e4  # finite, so that a row with an empty shortlist has a gradient
WEAK_LINK = 0.05  # a link no stronger counts for half or less, even where it is the only one
_WINDOW = 5  # source positions around the one that is scored
_COVERAGE_GAIN = 8.0  # these few weights must grow far larger than the others, in as many steps


class Shortlist(NamedTuple):
    """Each source position's K translations, then its own token."""

    tokens: Tensor  # [B, S, K + 1]
    strengths: Tensor  # [B, S, K + 1]
    keys: Tensor  # [B, 2, S, D / 2], for translating and for copying
    rows: Tensor  # [B, S * K, D], of the output layer
    biases: Tensor  # [B, 1, S, K + 1]


class Pointer(nn.Module):
    translations: Tensor
    strengths: Tensor
    free: Tensor

    def __init__(
        self, sizes: PointerSettings, width: int, heads: int, vocabulary_size: int
    ) -> None:
        super().__init__()
        table = (2, vocabulary_size, sizes.translations)
        free = min(sizes.free_tokens, vocabulary_size)
        self.register_buffer("translations", torch.zeros(table, dtype=torch.long))
        self.register_buffer("strengths", torch.zeros(table))
        self.register_buffer("free", torch.zeros(free, dtype=torch.long))
        self.query, self.key = Linear(width, width), Linear(width, width)
        self.progress_bias = nn.Parameter(torch.empty(heads + 2, 3 * _WINDOW))

    @property
    def sizes(self) -> tuple[int, int, int]:
        """Of the vocabulary, a token's translations, and the free tokens."""
        return self.translations.shape[1], self.translations.shape[2], len(self.free)

    def fill(self, tables: dict[str, Tensor]) -> None:
        for name, table in tables.items():
            self.get_buffer(name).copy_(table)

    def shortlist(
        self, source: Tensor, memory: Tensor, start: Tensor, output: nn.Linear
    ) -> Shortlist:
        """`start` [B, 1] is the mark of the language to write."""
        place = (start - START_OF["en"], source)
        copied = source.masked_fill(source <= max(START_OF.values()), PAD)[:, :, None]
        translations = self.translations[place]
        strengths = torch.cat([self.strengths[place], copied != PAD], dim=2)
        rows, biases = _output_rows(output, translations.flatten(1))
        biases = functional.pad(biases.view_as(translations), (0, 1))
        biases = biases + strengths.log().clamp_min(NEVER)
        keys = self.key(memory).unflatten(2, (2, -1)).transpose(1, 2)
        tokens = torch.cat([translations, copied], dim=2)
        return Shortlist(tokens, strengths, keys * keys.shape[3] ** -0.5, rows, biases[:, None])

    def free_rows(self, output: nn.Linear) -> tuple[Tensor, Tensor]:
        return _output_rows(output, self.free)

    def coverage_bias(self, newest: Tensor, before: Tensor, covered: Tensor) -> Tensor:
        """An attention bias, from the last two tokens' alignments and the source's coverage.

        Each is [B, T, S]. The result [B, H + 2, T, S] has the cross-attention's heads, then the
        two of `scores`.
        """
        coverage = torch.stack([newest, before, covered.clamp_max(1)], dim=1)
        kernel = (_COVERAGE_GAIN * self.progress_bias).view(-1, 3, 1, _WINDOW)
        return functional.conv2d(coverage, kernel, padding=(0, _WINDOW // 2))

    def scores(self, hidden: Tensor, shortlist: Shortlist, coverage_bias: Tensor) -> Tensor:
        """The shortlist's logits, [B, T, S * (K + 1)]."""
        queries = self.query(hidden).unflatten(2, (2, -1)).transpose(1, 2)
        translating, copying = (queries @ shortlist.keys.mT + coverage_bias[:, -2:])[
            ..., None
        ].unbind(1)
        fitting = (hidden @ shortlist.rows.mT).unflatten(2, (shortlist.tokens.shape[1], -1))
        return (torch.cat([fitting + translating, copying], dim=3) + shortlist.biases).flatten(2)

    def losses(
        self, logits: Tensor, shortlist: Shortlist, labels: Tensor, smoothing: float
    ) -> Tensor:
        """Each label's cross-entropy [B, T], from the free tokens' logits and then the shortlist's.

        A label that cannot be written counts as the unknown token, which decoding never picks.
        """
        count = len(self.free)
        # On a CPU, only the softmax itself takes the exponential of `NEVER` quickly.
        chances = logits.softmax(dim=2, dtype=torch.float32)
        free, listed = chances.split([count, logits.shape[2] - count], dim=2)
        columns = self.free.new_full((self.translations.shape[1],), -1)
        columns[self.free] = torch.arange(count, device=columns.device)
        hits = shortlist.tokens.flatten(1)[:, None] == labels[:, :, None]
        column = columns[labels].where((columns[labels] >= 0) | hits.any(2), columns[UNKNOWN])
        freely = free.gather(2, column.clamp_min(0)[:, :, None])[:, :, 0] * (column >= 0)
        likelihood = (freely + (listed * hits).sum(dim=2) + LEAST_CHANCE).log()
        if smoothing:
            likelihood = likelihood.lerp((free + LEAST_CHANCE).log().mean(dim=2), smoothing)
        return -likelihood


def alignment(tokens: Tensor, shortlist: Shortlist) -> Tensor:
    """How much of each written token [B, T] came from each source position: [B, T, S]."""
    hits = shortlist.tokens[:, None] == tokens[:, :, None, None]
    weights = (hits * shortlist.strengths[:, None]).sum(dim=3)
    return weights / (weights.sum(dim=2, keepdim=True) + WEAK_LINK)


def _output_rows(output: nn.Linear, tokens: Tensor) -> tuple[Tensor, Tensor]:
    rows = functional.embedding(tokens, output.weight, sparse=not tokens.is_cuda)
    return rows, output.bias.index_select(0, tokens.flatten()).view_as(tokens)
