"""Whether a new model may replace the one in use."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import numpy as np

from ringkas.config.base import Evaluation
from ringkas.evaluation.claims import difference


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


def decide(
    challenger: Sequence[float], rival: Sequence[float], margin: float, settings: Evaluation
) -> Decision:
    """From each article's ROUGE-2. The lead must be positive, and its interval above -`margin`."""
    values = {"challenger": np.array([challenger]), "rival": np.array([rival])}
    lead = difference(values, [("challenger", "rival")], settings)
    scores = {"rouge2": fmean(challenger), "rival_rouge2": fmean(rival), "lead": lead["value"]}
    scores |= {"lead_low": lead["low"], "lead_high": lead["high"]}
    reason = (
        f"its ROUGE-2 on {len(rival):,} articles is {scores['rouge2']:.4f} against "
        f"{scores['rival_rouge2']:.4f}, a difference of {lead['value']:+.4f} "
        f"[{lead['low']:+.4f}, {lead['high']:+.4f}]"
    )
    if lead["value"] <= 0:
        return Decision("rejected", reason, scores)
    if lead["low"] <= -margin:
        loss = f"a loss of {margin:g}" if margin else "a loss"
        return Decision("rejected", f"{reason}, which does not rule out {loss}", scores)
    return Decision("promoted", reason, scores)
