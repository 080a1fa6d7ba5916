"""Whether a system reads its source, or only writes the kind of text that references hold."""

from collections.abc import Sequence

import numpy as np
from typing_extensions import TypedDict

from ringkas.config.base import Evaluation
from ringkas.evaluation.bootstrap import Estimate, bootstrap_mean
from ringkas.evaluation.rouge import rouge2


class Reading(TypedDict):
    """All in ROUGE-2, on the system's own test items."""

    score: Estimate
    shuffled: Estimate  # with another item's source in place of each item's own
    blind: Estimate
    over_shuffled: Estimate
    over_blind: Estimate


def shuffled[Item](items: Sequence[Item]) -> list[Item]:
    """In each place, the item half the split away: neighbours may share a day's news."""
    shift = max(1, len(items) // 2)
    return [items[index - shift] for index in range(len(items))]


def measure_reading(
    runs: Sequence[Sequence[str]],
    references: Sequence[str],
    blind: str,
    settings: Evaluation,
    ascii_only: bool = False,
) -> Reading:
    """An output depends on its own source alone, so shuffling outputs is shuffling sources."""
    scores, from_others, fixed = (
        np.array([rouge2(texts, references, ascii_only) for texts in by_seed])
        for by_seed in (runs, map(shuffled, runs), [[blind] * len(references)])
    )

    return Reading(
        score=bootstrap_mean(scores, settings),
        shuffled=bootstrap_mean(from_others, settings),
        blind=bootstrap_mean(fixed, settings),
        over_shuffled=bootstrap_mean(scores - from_others, settings),
        over_blind=bootstrap_mean(scores - fixed, settings),
    )


def reading_fault(reading: Reading) -> str | None:
    """None if it clearly beats both controls."""
    if reading["over_blind"]["low"] <= 0:
        return "not clearly above Blind"
    return "not clearly above its shuffled score" if reading["over_shuffled"]["low"] <= 0 else None
