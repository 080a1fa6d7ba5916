"""A pointer's part in decoding: what each hypothesis has used up, and what it may write next.

Shapes: B documents, K hypotheses for each, S source positions, C columns of the logits.
"""

import torch
from torch import Tensor
from torch.nn import functional

from ringkas.models.pointer import Offers, Pointer, origins
from ringkas.models.transformer import Decoder
from ringkas.text.subwords import END, FIRST_TEXT_ID, PAD

BLOCK = 64
# For writing what no earlier token accounts for. Without it, hard words are left out.
_COVERAGE_REWARD, _WEAK_LINK = 1.0, 0.05


class Pointing:
    def __init__(
        self, decoder: Decoder, pointer: Pointer, source: Tensor, memory: Tensor, start: int
    ) -> None:
        self._pointer = pointer
        starts = source.new_full((len(source), 1), start)
        self._offers = pointer.offers(source, memory, starts, decoder.output)
        columns = torch.cat(
            [pointer.free.expand(len(source), -1), self._offers.tokens.flatten(1)], 1
        )
        self.columns = functional.pad(columns, (0, -columns.shape[1] % BLOCK), value=PAD)  # [B, C]
        self._merged = _first_occurrences(self.columns)
        unwritable = (self.columns < FIRST_TEXT_ID) & (self.columns != END)
        repeated = self._merged != torch.arange(self.columns.shape[1], device=source.device)
        self._open = torch.where(unwritable | repeated, 0.0, 1.0)
        self._progress = memory.new_zeros(len(source), 1, 2, source.shape[1])  # newest, covered
        self._guidance = memory.new_empty(0)

    def attention_bias(self, tokens: Tensor, position: int, ancestry: Tensor) -> Tensor:
        """Take note of `tokens` [B, K], and guide the cross-attention: [B, H, K, S]."""
        parents = ancestry[:, :, max(0, position - 1), None, None].long() * (position > 0)
        before, covered = self._progress.take_along_dim(parents, dim=1).unbind(2)
        newest = origins(tokens, self._offers)
        self._progress = torch.stack([newest, covered + newest], dim=2)
        self._guidance = self._pointer.guidance(newest, before, covered + newest)
        return self._guidance[:, :-2]

    def logits(self, hidden: Tensor, free: Tensor) -> Tensor:
        """Each token's log-probability with its reward, [B * K, C]. It needs no normalizing.

        A token that several columns offer has their whole chance in the first.
        """
        free, shape = free.view(*hidden.shape[:2], -1), (*hidden.shape[:2], self.columns.shape[1])
        offered = self._pointer.scores(hidden, self._offers, self._guidance)
        chances = torch.cat([free, offered], dim=2).softmax(dim=2)
        merged = self._merged[:, None, : chances.shape[2]].expand_as(chances)
        scores = chances.new_full(shape, 1e-30).scatter_add_(2, merged, chances)
        scores = scores.mul_(self._open[:, None])
        scores = scores.div_(scores.sum(dim=2, keepdim=True)).log_()
        strengths, waiting = self._offers.strengths[:, None], 1 - self._progress[:, :, 1, :, None]
        rewards = (_COVERAGE_REWARD * waiting * strengths / (strengths + _WEAK_LINK)).flatten(2)
        columns = merged[:, :, free.shape[2] :]
        rewarded = scores.gather(2, columns) + rewards
        return scores.scatter_reduce_(2, columns, rewarded, "amax").flatten(0, 1)

    def keep(self, rows: list[int]) -> None:
        self._offers = Offers(*(part[rows] for part in self._offers))
        self.columns, self._merged = self.columns[rows], self._merged[rows]
        self._open, self._progress = self._open[rows], self._progress[rows]


def _first_occurrences(columns: Tensor) -> Tensor:
    ordered, places = columns.sort(dim=1, stable=True)
    return places.gather(1, torch.searchsorted(ordered, columns))
