"""The copy mechanism in decoding: each hypothesis's coverage, and what it may write next.

Shapes: B documents, K hypotheses for each, S source positions, C columns of the logits.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ringkas.models.pointer import LEAST_CHANCE, WEAK_LINK, Pointer, Shortlist, alignment
from ringkas.models.transformer import Decoder
from ringkas.text.subwords import END, FIRST_TEXT_ID, PAD

BLOCK = 64
# The likeliest translation leaves hard words out, so every token earns a reward, and more if it
# accounts for a source token that is still waiting.
_TOKEN_REWARD, _COVERAGE_REWARD = 1.2, 1.0
_FIRM_LINK = 0.1
_OPENING_TOKENS = 2  # a quotation mark and a case mark, before the first word


class Pointing:
    def __init__(
        self, decoder: Decoder, pointer: Pointer, source: Tensor, memory: Tensor, start: int
    ) -> None:
        self._pointer = pointer
        starts = source.new_full((len(source), 1), start)
        self._shortlist = pointer.shortlist(source, memory, starts, decoder.output)
        columns = torch.cat(
            [pointer.free.expand(len(source), -1), self._shortlist.tokens.flatten(1)], 1
        )
        self.columns = functional.pad(columns, (0, -columns.shape[1] % BLOCK), value=PAD)  # [B, C]
        self._merged = _first_occurrences(self.columns)
        unwritable = (self.columns < FIRST_TEXT_ID) & (self.columns != END)
        repeated = self._merged != torch.arange(self.columns.shape[1], device=source.device)
        self._closed = torch.where(unwritable | repeated, -torch.inf, 0.0)
        self._coverage = memory.new_zeros(len(source), 1, 2, source.shape[1])  # newest, covered
        self._importance = memory.new_ones(source.shape)
        self._coverage_bias = memory.new_empty(0)

    def attention_bias(self, tokens: Tensor, position: int, ancestry: Tensor) -> Tensor:
        """Take note of `tokens` [B, K], and bias the cross-attention: [B, H, K, S]."""
        parents = ancestry[:, :, max(0, position - 1), None, None].long() * (position > 0)
        before, covered = self._coverage.take_along_dim(parents, dim=1).unbind(2)
        newest = alignment(tokens, self._shortlist)
        self._coverage = torch.stack([newest, covered + newest], dim=2)
        self._coverage_bias = self._pointer.coverage_bias(newest, before, covered + newest)
        return self._coverage_bias[:, :-2]

    def logits(self, hidden: Tensor, free: Tensor) -> Tensor:
        """[B * K, C]. A token that several columns list has their whole chance in the first."""
        listed = self._pointer.scores(hidden, self._shortlist, self._coverage_bias)
        chances = torch.cat([free.view(*hidden.shape[:2], -1), listed], dim=2).softmax(dim=2)
        columns = self._merged[:, None, : chances.shape[2]].expand_as(chances)
        merged = chances.new_full((*hidden.shape[:2], self.columns.shape[1]), LEAST_CHANCE)
        return (
            merged.scatter_add_(2, columns, chances)
            .log_()
            .add_(self._closed[:, None])
            .flatten(0, 1)
        )

    def weigh(self, importance: Sequence[Sequence[float]]) -> None:
        """Numbers, and only numbers, are more important than 1."""
        length = self._importance.shape[1]
        rows = [[*weights, *[1] * (length - len(weights))] for weights in importance]
        self._importance = self._importance.new_tensor(rows)

    def add_rewards(self, gains: Tensor) -> None:
        """To the log-probabilities [B * K, C], in place."""
        gains = gains.view(*self._coverage.shape[:2], -1).add_(_TOKEN_REWARD)
        strengths = self._shortlist.strengths[:, None]
        waiting = (self._importance[:, None] * (1 - self._coverage[:, :, 1]))[:, :, :, None]
        rewards = (_COVERAGE_REWARD * waiting * strengths / (strengths + WEAK_LINK)).flatten(2)
        listed = self._merged.narrow(1, len(self._pointer.free), rewards.shape[2])
        columns = listed[:, None].expand_as(rewards)
        gains.scatter_reduce_(2, columns, gains.gather(2, columns) + rewards, "amax")

    def forbid_inventions(self, gains: Tensor, written: Tensor, case_marks: Tensor) -> None:
        """No capitalized word off the shortlist, and no number more often than the source has.

        `gains` is [B * K, C], and `written` [B, K, T].
        """
        gains, tokens = gains.view(*written.shape[:2], -1), self._shortlist.tokens
        if written.shape[2] > _OPENING_TOKENS:
            listed = self._merged.narrow(1, len(self._pointer.free), tokens[0].numel())
            strengths = self._shortlist.strengths.flatten(1)
            best = torch.zeros_like(self._closed).scatter_reduce_(1, listed, strengths, "amax")
            capitalizing = torch.isin(written[:, :, -1:], case_marks)
            gains.masked_fill_(capitalizing & (best < _FIRM_LINK)[:, None], -torch.inf)
        numbers = tokens[:, None, :, -1:].where(self._importance[:, None, :, None] > 1, -1)
        spent = (numbers == written[:, :, None]).sum(3) >= (numbers == numbers.mT).sum(3)
        rows, slots, places = spent.nonzero().unbind(1)
        copies = len(self._pointer.free) + (places + 1) * tokens.shape[2] - 1
        gains[rows, slots, self._merged[rows, copies]] = -torch.inf

    def keep(self, rows: list[int]) -> None:
        self._shortlist = Shortlist(*(part[rows] for part in self._shortlist))
        self._importance = self._importance[rows]
        self.columns, self._merged = self.columns[rows], self._merged[rows]
        self._closed, self._coverage = self._closed[rows], self._coverage[rows]


def _first_occurrences(columns: Tensor) -> Tensor:
    ordered, places = columns.sort(dim=1, stable=True)
    return places.gather(1, torch.searchsorted(ordered, columns))
