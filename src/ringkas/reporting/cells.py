"""Cells and tables that both papers' reports have."""

from collections.abc import Mapping

from ringkas.common.files import Row
from ringkas.config import Settings
from ringkas.evaluation.bootstrap import Estimate
from ringkas.evaluation.claims import Finding
from ringkas.reporting.blocks import Paragraph, Table

Trainings = Mapping[str, list[Row]]  # each model's record for each seed
FINDING_HEADER = ["ROUGE-2 difference", "Verdict", "Why"]


def heading(metric: str) -> str:
    fixed = {"bleu": "BLEU", "chrf": "chrF", "numbers": "Numbers in the source"}
    return fixed.get(metric) or metric.replace("rouge", "ROUGE-").replace("bleu", "BLEU-")


def cell(estimate: Estimate, form: str = ".4f") -> str:
    spread = "" if estimate["spread"] is None else f" ± {estimate['spread']:.4f}"
    return (
        f"{estimate['value']:{form}}{spread} [{estimate['low']:{form}}, {estimate['high']:{form}}]"
    )


def finding_cells(finding: Finding, settings: Settings) -> list[str]:
    note = " (one seed)" if len(settings.seeds) == 1 else ""
    return [cell(finding.difference, "+.4f"), finding.verdict + note, finding.reason]


def intervals_note(settings: Settings) -> Paragraph:
    seeds = len(settings.seeds)
    uncertainty = (
        "Each model was trained once, so the intervals leave out the luck of training."
        if seeds == 1
        else f"Values are the mean ± standard deviation of {seeds} seeds, which are resampled too."
    )
    return Paragraph(
        "Brackets hold 95% bootstrap intervals over the test items "
        f"({settings.evaluation.resamples:,} resamples). {uncertainty}"
    )


def devices(trainings: Trainings) -> str:
    return "; ".join(sorted({run["device"] for runs in trainings.values() for run in runs}))


def training_table(trainings: Trainings) -> Table:
    rows = [
        [
            name,
            str(run["seed"]),
            f"{run['parameters']:,}",
            f"{run['steps']:,}",
            f"{run['best_step']:,}",
            f"{min(point['validation_loss'] for point in run['curve']):.3f}",
            "validation loss" if run["stopped_early"] else "step limit",
        ]
        for name, seeds in trainings.items()
        for run in seeds
    ]
    header = ["Model", "Seed", "Parameters", "Steps", "Best step", "Validation loss", "Stopped by"]
    return Table(header, rows)
