"""Verdicts on claims that one kind of system beats another, by paired bootstrap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ringkas.config.base import Evaluation
from ringkas.evaluation.bootstrap import Estimate, bootstrap_mean

Verdict = Literal["supported", "contradicted", "undecided", "no verdict", "not tested"]
# Each system's score for every seed and test article, [seeds, articles].
Values = Mapping[str, NDArray[np.float64]]
Pairs = Sequence[tuple[str, str]]
MIN_SEEDS = 3


@dataclass(frozen=True)
class Finding:
    difference: Estimate | None  # None if a system was not run
    verdict: Verdict
    reason: str


def difference(values: Values, pairs: Pairs, settings: Evaluation) -> Estimate:
    """The first system's lead over the second, averaged over the pairs."""
    leads = np.broadcast_arrays(*(values[first] - values[second] for first, second in pairs))
    return bootstrap_mean(np.mean(leads, axis=0), settings)


@dataclass(frozen=True)
class Evidence:
    values: Values
    faults: Mapping[str, str | None]  # why a system cannot stand in a claim
    settings: Evaluation

    def judge(
        self, pairs: Pairs, every_pair: bool = False, at_most: float | None = None
    ) -> Finding:
        """The verdict on the pairs' mean lead, or on the pair that goes most against the claim.

        `at_most` is for a claim that a lead is small. Finding no difference would not show that.
        """
        systems = dict.fromkeys(chain(*pairs))
        if absent := [system for system in systems if system not in self.values]:
            return Finding(None, "not tested", f"not run: {', '.join(absent)}")
        if at_most is None:
            finding = self._weakest(pairs) if every_pair else self._on_average(pairs)
        else:
            finding = self._at_most(pairs, at_most)
        failing: dict[str, list[str]] = {}
        for system in systems:
            if fault := self.faults.get(system):
                failing.setdefault(fault, []).append(system)
        if failing:
            reason = "; ".join(f"{fault}: {', '.join(names)}" for fault, names in failing.items())
            return replace(finding, verdict="not tested", reason=reason)
        if (seeds := max(len(self.values[system]) for system in systems)) < MIN_SEEDS:
            reason = f"{seeds} of the {MIN_SEEDS} seeds that a verdict needs"
            return replace(finding, verdict="no verdict", reason=reason)
        return finding

    def _lead(self, pairs: Pairs) -> Estimate:
        return difference(self.values, pairs, self.settings)

    def _on_average(self, pairs: Pairs) -> Finding:
        lead = self._lead(pairs)
        if lead["low"] <= 0 <= lead["high"]:
            return Finding(lead, "undecided", "the interval includes zero")
        supported = lead["low"] > 0
        ranked = [pair if supported else (pair[1], pair[0]) for pair in pairs]
        if any(self._lead([pair])["high"] < 0 for pair in ranked):
            return Finding(lead, "undecided", "the pairs disagree")
        if supported:
            return Finding(lead, "supported", "the interval is above zero")
        return Finding(lead, "contradicted", "the interval is below zero")

    def _weakest(self, pairs: Pairs) -> Finding:
        against = {"contradicted": 0, "undecided": 1, "supported": 2}
        findings = {pair: self._on_average([pair]) for pair in pairs}
        pair = min(pairs, key=lambda p: (against[findings[p].verdict], self._lead([p])["value"]))
        return replace(findings[pair], reason=f"{' minus '.join(pair)}: {findings[pair].reason}")

    def _at_most(self, pairs: Pairs, limit: float) -> Finding:
        lead = self._lead(pairs)
        if lead["low"] > limit:
            return Finding(lead, "contradicted", f"the interval is above {limit:g}")
        if lead["high"] > limit:
            return Finding(lead, "undecided", f"the interval includes {limit:g}")
        return Finding(lead, "supported", f"the interval is below {limit:g}")
