"""A report's folder: its pages and figures, and what `dvc metrics` and `dvc plots` read."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from ringkas.common.files import write_bytes, write_json, write_text
from ringkas.evaluation.bootstrap import Estimate
from ringkas.reporting.blocks import Block, Figure, render
from ringkas.reporting.cells import Trainings


def write_pages(folder: Path, title: str, blocks: Sequence[Block]) -> None:
    for figure in (block for block in blocks if isinstance(block, Figure)):
        write_bytes(folder / figure.path, figure.png)
    for suffix in ("md", "html"):
        write_text(folder / f"report.{suffix}", render(suffix, title, blocks))


def _write_csv(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    rounded = ([round(v, 6) if isinstance(v, float) else v for v in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rounded])
    write_text(path, text.getvalue())


def write_data(
    folder: Path,
    systems: Mapping[str, Mapping[str, Estimate]],
    published: Callable[[str, str], float | None],
    trainings: Trainings,
) -> None:
    _write_csv(
        folder / "scores.csv",
        "system,metric,value,low,high,published",
        (
            (system, metric, s["value"], s["low"], s["high"], published(system, metric))
            for system, scores in systems.items()
            for metric, s in scores.items()
        ),
    )
    _write_csv(
        folder / "curves.csv",
        "model,seed,step,train_loss,validation_loss",
        (
            (name, run["seed"], point["step"], point["train_loss"], point["validation_loss"])
            for name, seeds in trainings.items()
            for run in seeds
            for point in run["curve"]
        ),
    )
    metrics = {
        system: {metric: round(score["value"], 6) for metric, score in scores.items()}
        for system, scores in systems.items()
    }
    write_json(folder / "metrics.json", metrics)
