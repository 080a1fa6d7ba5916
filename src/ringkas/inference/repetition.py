"""Keeping a translation from repeating itself more than its source does.

Shapes: B documents, K hypotheses for each, T positions.
"""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor

from ringkas.text.subwords import FIRST_TEXT_ID

PHRASE = 4  # tokens
_STUTTERS = (1, 2, 3)  # lengths of a shorter run that may not follow itself at once


def allowance(source: Sequence[int]) -> tuple[int, int]:
    """How often a phrase may occur, and whether a run may follow itself, as in `1000 1000`."""
    stutters = any(
        source[start : start + length] == source[start + length : start + 2 * length]
        for length in _STUTTERS
        for start in range(len(source))
    )
    # A phrase's translation can be longer than it is, so the source's are counted one shorter.
    return _most_often(source, PHRASE - 1), stutters


def loops(translation: Sequence[int], source: Sequence[int]) -> bool:
    return _most_often(translation, PHRASE) > allowance(source)[0]


def _most_often(tokens: Sequence[int], length: int) -> int:
    phrases = Counter(zip(*(tokens[offset:] for offset in range(length)), strict=False))
    return max(phrases.values(), default=1)


def repetitions(written: Tensor, allowances: Tensor) -> tuple[Tensor, Tensor]:
    """The rows of `written` [B, K, T], flattened, and the token that each must not write next."""
    most, stutters = allowances.repeat_interleave(written.shape[1], dim=0).unbind(1)
    history = written.flatten(0, 1)
    length = history.shape[1]
    banned = torch.zeros_like(history, dtype=torch.bool)  # the token at this position
    if length >= PHRASE:
        phrases = history.unfold(1, PHRASE, 1)
        begun = (phrases[:, :, :-1] == history[:, None, 1 - PHRASE :]).all(dim=2)
        rows, starts = (begun & (history[:, -1:] >= FIRST_TEXT_ID)).nonzero().unbind(1)
        endings = phrases[rows, :, -1]
        times = (begun[rows] & (endings == endings.gather(1, starts[:, None]))).sum(dim=1)
        banned[rows, starts + PHRASE - 1] = times >= most[rows]
    for run in _STUTTERS:
        if length >= 2 * run - 1:
            again = (
                history[:, length - run + 1 :] == history[:, length - 2 * run + 1 : length - run]
            )
            banned[:, -run] |= again.all(dim=1) & (stutters == 0)
    rows, positions = (banned & (history >= FIRST_TEXT_ID)).nonzero().unbind(1)
    return rows, history[rows, positions]
