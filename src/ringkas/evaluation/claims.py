"""Verdicts on claims that one kind of system beats another, by paired bootstrap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ringkas.config.base import Evaluation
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


def judge_each(values: Values, pairs: Sequence[tuple[str, str]], settings: Evaluation) -> Finding:
    """For a claim that every pair must bear out. It gives the finding that goes most against it."""
    against = {"contradicted": 0, "undecided": 1, "supported": 2}
    findings = {pair: judge(values, [pair], settings) for pair in pairs}
    pair = min(
        findings, key=lambda p: (against[findings[p].verdict], findings[p].difference["value"])
    )
    return replace(findings[pair], reason=f"{' minus '.join(pair)}: {findings[pair].reason}")


def judge_at_most(
    values: Values, pairs: Sequence[tuple[str, str]], limit: float, settings: Evaluation
) -> Finding:
    """For a claim that a lead is small. Finding no difference would not show that."""
    lead, systems = difference(values, pairs, settings), dict.fromkeys(chain(*pairs))
    if lead["low"] > limit:
        return Finding(lead, "contradicted", f"the interval is above {limit:g}")
    if lead["high"] > limit:
        return Finding(lead, "undecided", f"the interval includes {limit:g}")
    if weak := [system for system in systems if not beats_unrelated(values, system, settings)]:
        return Finding(lead, "undecided", f"not above Unrelated: {', '.join(weak)}")
    return Finding(lead, "supported", f"the interval is below {limit:g}")
