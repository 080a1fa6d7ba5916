"""Verdicts on claims that one kind of system beats another, by paired bootstrap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ringkas.config import Evaluation
from ringkas.evaluation.bootstrap import Estimate, bootstrap_means

Verdict = Literal["supported", "contradicted", "undecided"]
# Each system's score for every seed and test article, [seeds, articles].
Values = Mapping[str, NDArray[np.float64]]


@dataclass(frozen=True)
class Finding:
    difference: Estimate
    verdict: Verdict
    reason: str


def difference(values: Values, pairs: Sequence[tuple[str, str]], settings: Evaluation) -> Estimate:
    """The first system's lead over the second, averaged over the pairs."""
    leads = np.broadcast_arrays(*(values[first] - values[second] for first, second in pairs))
    return bootstrap_means({"lead": np.mean(leads, axis=0)}, settings)["lead"]


def beats_unrelated(values: Values, system: str, settings: Evaluation) -> bool:
    return difference(values, [(system, "Unrelated")], settings)["low"] > 0


def judge(values: Values, pairs: Sequence[tuple[str, str]], settings: Evaluation) -> Finding:
    """The verdict on one pair, or on a claim's pairs together."""
    lead = difference(values, pairs, settings)
    if lead["low"] <= 0 <= lead["high"]:
        return Finding(lead, "undecided", "the interval includes zero")
    supported = lead["low"] > 0
    ranked = [pair if supported else (pair[1], pair[0]) for pair in pairs]
    winners = dict.fromkeys(winner for winner, _ in ranked)
    if weak := [winner for winner in winners if not beats_unrelated(values, winner, settings)]:
        return Finding(lead, "undecided", f"not above Unrelated: {', '.join(weak)}")
    if any(difference(values, [pair], settings)["high"] < 0 for pair in ranked):
        return Finding(lead, "undecided", "the pairs disagree")
    if supported:
        return Finding(lead, "supported", "the interval is above zero")
    return Finding(lead, "contradicted", "the interval is below zero")
