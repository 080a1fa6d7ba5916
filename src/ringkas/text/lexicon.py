"""Which subwords translate which, counted from parallel text by word alignment.

A small network needs many epochs to learn its rarer words. Counting takes seconds.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ringkas.text.subwords import END, FIRST_TEXT_ID, PAD, UNKNOWN

Pair = tuple[list[int], list[int]]  # English tokens, Indonesian tokens; without the marks

_ROUNDS = 5
_DIAGONAL = 4.0  # how strongly a word prefers the same relative place (Dyer et al., 2013)
_REACH = 12  # tokens from that place, which keeps the work linear in a sentence's length
_UNALIGNED = 0.08
_DISCOUNT = 0.4  # a pair that was seen once may be chance


@dataclass(frozen=True)
class Lexicon:
    """The first axis is the language to write: English, then Indonesian."""

    translations: Tensor  # [2, V, K], PAD where a token has fewer
    strengths: Tensor  # [2, V, K], from 0 to 1
    free: Tensor  # [F], what may be written with no source token behind it


def learn_lexicon(
    pairs: Sequence[Pair], size: int, translations: int, free: int, only_copied: Sequence[int]
) -> Lexicon:
    """`only_copied` tokens, such as digits, are neither translations nor free."""
    english, indonesian, counts = _aligned_counts(pairs, size)
    totals = [torch.bincount(side, counts, size)[side] + 1 for side in (english, indonesian)]
    strength = (counts - _DISCOUNT) / (totals[0] * totals[1]).sqrt()
    writable = _writable(size, only_copied)
    table = torch.full((2, size, translations), PAD)
    strengths = torch.zeros(table.shape)
    for language, (read, written) in enumerate([(indonesian, english), (english, indonesian)]):
        usable = ((strength > 0) & writable[written] & (read != written)).nonzero()[:, 0]
        best = usable[strength[usable].argsort(descending=True, stable=True)]
        best = best[read[best].argsort(stable=True)]
        rank = torch.arange(len(best)) - torch.searchsorted(read[best], read[best])
        best, rank = best[rank < translations], rank[rank < translations]
        table[language, read[best], rank] = written[best]
        strengths[language, read[best], rank] = strength[best]
    tokens = [token for both in _unexplained(pairs, table) for side in both for token in side]
    return Lexicon(table, strengths, _most_missed(tokens, writable, free))


def copying_lexicon(
    pairs: Sequence[Pair], size: int, translations: int, free: int, only_copied: Sequence[int]
) -> Lexicon:
    """For rewriting the first text of a pair as the second, in the same language."""
    tokens = [token for read, written in pairs for token in set(written).difference(read)]
    table = torch.full((2, size, translations), PAD)
    most = _most_missed(tokens, _writable(size, only_copied), free)
    return Lexicon(table, torch.zeros(table.shape), most)


def _writable(size: int, only_copied: Sequence[int]) -> Tensor:
    writable = torch.ones(size, dtype=torch.bool)
    writable[[*range(FIRST_TEXT_ID), *only_copied]] = False
    return writable


def _most_missed(tokens: list[int], writable: Tensor, count: int) -> Tensor:
    counts = torch.bincount(torch.tensor(tokens, dtype=torch.long), minlength=len(writable))
    missed = counts.where(writable, -1)
    missed[[END, UNKNOWN]] = missed.max() + 1
    most = missed.argsort(descending=True, stable=True)[:count]
    return most.where(missed[most] >= 0, PAD)


def explained_shares(pairs: Sequence[Pair], lexicon: Lexicon) -> list[float]:
    """The share of each pair's tokens that the other side's shortlist has, on its worse side."""
    return [
        min(1 - len(missed) / len(side) for missed, side in zip(both, pair, strict=True))
        for both, pair in zip(_unexplained(pairs, lexicon.translations), pairs, strict=True)
    ]


def _unexplained(pairs: Sequence[Pair], table: Tensor) -> Iterator[list[list[int]]]:
    """Each side's tokens that neither copy nor translate a token of the other."""
    rows = table.tolist()
    for pair in pairs:
        shortlists = [
            set(read).union(*(rows[to][t] for t in read)) for to, read in enumerate(pair[::-1])
        ]
        yield [[token for token in pair[to] if token not in shortlists[to]] for to in (0, 1)]


def _aligned_counts(pairs: Sequence[Pair], size: int) -> tuple[Tensor, Tensor, Tensor]:
    """IBM model 2 in both directions, counting a link as far as both agree (Liang et al., 2006)."""
    blocks = list(_blocks(pairs))
    keys = [(x[:, :, None] * size + y[:, None])[:, near > 0] for x, y, near in blocks]
    distinct, links = torch.cat([each.flatten() for each in keys]).unique(return_inverse=True)
    english, indonesian = distinct // size, distinct % size
    by_block = links.split([each.numel() for each in keys])
    del keys
    seen = [torch.cat([block[side].flatten() for block in blocks]) for side in (0, 1)]
    unaligned = [_UNALIGNED * torch.bincount(side, minlength=size) / len(side) for side in seen]
    counts = torch.bincount(links).float()
    for _ in range(_ROUNDS):
        totals = [torch.bincount(side, counts, size) + 1e-9 for side in (english, indonesian)]
        agreed = []
        for (x, y, near), block_links in zip(blocks, by_block, strict=True):
            joint = torch.zeros(len(x), *near.shape)
            joint[:, near > 0] = counts[block_links].view(len(x), -1)
            forward = joint * (near / near.sum(0)) / totals[0][x][:, :, None]
            forward /= forward.sum(1, keepdim=True) + unaligned[1][y][:, None]
            backward = joint * (near / near.sum(1, keepdim=True)) / totals[1][y][:, None]
            backward /= backward.sum(2, keepdim=True) + unaligned[0][x][:, :, None]
            agreed.append((forward * backward)[:, near > 0].flatten())
        counts = torch.bincount(links, torch.cat(agreed))
    return english, indonesian, counts


def _blocks(pairs: Sequence[Pair]) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Pairs of one shape, [N, I] and [N, J], with the prior for each link [I, J]."""
    by_shape = defaultdict(list)
    for english, indonesian in pairs:
        if english and indonesian:
            by_shape[len(english), len(indonesian)].append((english, indonesian))
    for shape, alike in by_shape.items():
        rows, columns = ((torch.arange(length) + 0.5) / length for length in shape)
        distance = (rows[:, None] - columns).abs()
        near = torch.exp(-_DIAGONAL * distance) * (distance * min(shape) <= _REACH)
        x, y = (torch.from_numpy(np.array(side)) for side in zip(*alike, strict=True))
        yield x, y, near
