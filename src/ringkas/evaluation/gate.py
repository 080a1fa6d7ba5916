"""Whether a new model may replace the one in use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from ringkas.config.base import Evaluation
from ringkas.evaluation.bootstrap import Estimate, bootstrap_mean
from ringkas.text.language import NAMES


@dataclass(frozen=True)
class Decision:
    outcome: Literal["promoted", "rejected", "postponed"]
    reason: str
    scores: dict[str, float]


def postpone(articles: int, needed: int) -> Decision:
    reason = (
        f"the gate split has {articles:,} articles that neither model has seen, and needs "
        f"{needed:,}; add articles, or lower gate.min_articles"
    )
    return Decision("postponed", reason, {})


class Contest(NamedTuple):
    """Each gate article's ROUGE-2, in one language."""

    challenger: Sequence[float]
    rival: Sequence[float]
    floor: Sequence[float] | None = None  # Unrelated's, where the rival is the lead and no champion


def _lead(ours: Sequence[float], theirs: Sequence[float], settings: Evaluation) -> Estimate:
    return bootstrap_mean(np.subtract([ours], [theirs]), settings)


def decide(contests: Mapping[str, Contest], margin: float, settings: Evaluation) -> Decision:
    """Against a champion, it must gain on the whole and rule out a loss of `margin` in each
    language. Against the lead, it must be no worse, and clearly above Unrelated."""
    scores: dict[str, float] = {}
    findings, faults, gains = [], [], []
    for language, (challenger, rival, floor) in contests.items():
        lead, name = _lead(challenger, rival, settings), NAMES[language]
        measured = {
            "rouge2": fmean(challenger),
            "rival_rouge2": fmean(rival),
            "lead": lead["value"],
        }
        measured |= {"lead_low": lead["low"], "lead_high": lead["high"]}
        scores |= {f"{language}/{key}": value for key, value in measured.items()}
        findings.append(
            f"its {name} ROUGE-2 on {len(rival):,} articles is {fmean(challenger):.4f} against "
            f"{fmean(rival):.4f}, a difference of {lead['value']:+.4f} "
            f"[{lead['low']:+.4f}, {lead['high']:+.4f}]"
        )
        if floor is None:
            gains.append(lead["value"])
            if lead["low"] < -margin:
                faults.append(f"that does not rule out a loss of {margin:g} in {name}")
        elif lead["value"] < 0:
            faults.append(f"it is worse than the lead in {name}")
        elif _lead(challenger, floor, settings)["low"] <= 0:
            faults.append(f"it is not clearly above Unrelated in {name}")
    if gains and sum(gains) <= 0:
        faults.append("it gains nothing")
    return Decision("rejected" if faults else "promoted", "; ".join(findings + faults), scores)
