"""Cells and tables that both papers' reports have."""

from collections.abc import Mapping, Sequence

from ringkas.common.files import Row
from ringkas.evaluation.bootstrap import Estimate
from ringkas.evaluation.claims import MIN_SEEDS, Finding
from ringkas.evaluation.reading import Reading, reading_fault
from ringkas.reporting.blocks import Block, Figure, Heading, Paragraph, Table
from ringkas.reporting.study import Study
from ringkas.training.record import SeedRun

Trainings = Mapping[str, list[SeedRun]]
FINDING_HEADER = ["ROUGE-2 difference", "Verdict", "Why"]
READING_NOTE = (
    "On shuffled sources, a system is given another test item's source and scored against the "
    "same reference. Blind is one fixed text: common word pairs of the training references, at "
    "the length that is best on validation data. A system reads its source if it beats both by "
    "paired intervals that exclude zero."
)
TESTABLE_NOTE = (
    "A claim is not tested unless every system in it reads its source, and it gets no verdict "
    f"with fewer than {MIN_SEEDS} seeds."
)


def heading(metric: str) -> str:
    fixed = {"bleu": "BLEU", "chrf": "chrF", "numbers": "Numbers in the source"}
    metric = metric.partition("_")[0]  # a table's title names the tokenizer and the subset
    return fixed.get(metric) or metric.replace("rouge", "ROUGE-").replace("bleu", "BLEU-")


def cell(estimate: Estimate, form: str = ".4f") -> str:
    spread = "" if estimate["spread"] is None else f" ± {estimate['spread']:{form.lstrip('+')}}"
    return (
        f"{estimate['value']:{form}}{spread} [{estimate['low']:{form}}, {estimate['high']:{form}}]"
    )


def score_table(
    study: Study,
    systems: Sequence[str],
    metrics: Sequence[str] = (),
    subset: str | None = None,
    published: bool = True,
) -> Table:
    """Each published score beside its measured one. A `subset` is the ending of metrics' names."""
    metrics = metrics or list(study.scores[systems[0]])
    theirs = {s: study.published.get(s, {}) if published else {} for s in systems}
    sizes = {s: study.results[s].articles.get(subset or "") for s in systems if s in study.results}
    columns = {"System": list(map(study.label, systems))}
    if subset is not None or len(set(sizes.values())) > 1:
        columns["Articles"] = [f"{sizes[s]:,}" if s in sizes else "not run" for s in systems]
    for metric in metrics:
        scores = (study.scores.get(system, {}).get(metric) for system in systems)
        columns[heading(metric)] = [cell(score) if score else "" for score in scores]
        if any(metric in scored for scored in theirs.values()):
            columns[f"Published {heading(metric)}"] = [
                f"{theirs[s][metric]:.4f}" if metric in theirs[s] else "" for s in systems
            ]
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def training_blocks(trainings: Trainings, figure: Figure, note: str) -> list[Block]:
    devices = "; ".join(sorted({run.device for runs in trainings.values() for run in runs}))
    note = f"Trained on: {devices}. {note}"
    return [Heading("Training"), figure, training_table(trainings), Paragraph(note)]


def finding_cells(finding: Finding) -> list[str]:
    lead = cell(finding.difference, "+.4f") if finding.difference else ""
    return [lead, finding.verdict, finding.reason]


def reading_table(readings: Mapping[str, Reading]) -> Table:
    rows = [
        [name, *map(cell, (r["score"], r["shuffled"], r["blind"])), reading_fault(r) or "yes"]
        for name, r in readings.items()
    ]
    return Table(["System", "ROUGE-2", "On shuffled sources", "Blind", "Reads its source"], rows)


def left_out_note(rows: Mapping[str, int]) -> str:
    return (
        f"Rows left out: {rows['duplicate']:,} duplicates, {rows['empty']:,} with no document or "
        f"summary, and {rows['language']:,} in another language."
    )


def intervals_note(study: Study) -> Paragraph:
    seeds = len(study.profile.seeds)
    uncertainty = (
        "Each model was trained once, so the intervals leave out the luck of training."
        if seeds == 1
        else f"Values are the mean ± standard deviation of {seeds} seeds. That spread widens the "
        "intervals, by Student's t."
    )
    return Paragraph(
        "Brackets hold 95% bootstrap intervals over the test items "
        f"({study.profile.evaluation.resamples:,} resamples). {uncertainty}"
    )


def _kept_point(run: SeedRun) -> Row:
    """Of the learning curve: where the saved weights are from."""
    step = run.best_step if run.training["keep"] == "best" else run.steps
    return next(point for point in run.curve if point["step"] == step)


def training_table(trainings: Trainings) -> Table:
    rows = [
        [
            name,
            str(run.seed),
            f"{run.parameters:,}",
            f"{run.steps:,}",
            f"{kept['step']:,}",
            f"{kept['validation_loss']:.3f}",
            "validation loss" if run.stopped_early else "step limit",
        ]
        for name, seeds in trainings.items()
        for run in seeds
        for kept in [_kept_point(run)]
    ]
    saved = ["Saved at step", "Validation loss there"]
    return Table(["Model", "Seed", "Parameters", "Steps", *saved, "Stopped by"], rows)
