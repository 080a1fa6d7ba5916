"""A report's folder: its pages and figures, and what `dvc metrics` and `dvc plots` read."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ringkas.common.files import write_bytes, write_json, write_text
from ringkas.common.workspace import Workspace
from ringkas.evaluation.bootstrap import Estimate
from ringkas.reporting.blocks import Answer, Block, Figure, Heading, Table, latex, render
from ringkas.reporting.explorer import explorer_page
from ringkas.reporting.study import Study


@dataclass(frozen=True)
class Report:
    subject: str
    blocks: list[Block]
    studies: Sequence[Study]  # one for each corpus
    cards: dict[str, list[Block]]  # by the model's row


def write_report(report: Report, workspace: Workspace) -> None:
    folder, title = workspace.reports, report.studies[0].title
    for block in report.blocks:
        if isinstance(figure := block.figure if isinstance(block, Answer) else block, Figure):
            write_bytes(folder / figure.path, figure.png)
    for suffix in ("md", "html"):
        page = render(suffix, f"{report.subject}: {title}", report.blocks)
        write_text(folder / f"report.{suffix}", page)
    (folder / "cards").mkdir(exist_ok=True)
    for row, card in report.cards.items():
        write_text(workspace.card(row), render("md", f"{Path(row).name}: {title}", card))
    write_text(workspace.artifacts / "outputs.html", explorer_page(report.studies))
    systems = {
        study.rows[name]: {"about": study.describe(name), "in_paper": name in study.in_paper}
        for study in report.studies
        for name in study.results
    }
    about = {"description": f"{report.subject}: {title}.", "systems": systems}
    write_json(workspace.artifacts / "about.json", about)  # for MLflow
    _write_latex(folder / "tables", report.blocks)
    _write_data(folder, report.studies)


def _write_latex(folder: Path, blocks: Sequence[Block]) -> None:
    """Each table is named for its heading."""
    name, number = "", 0
    for block in blocks:
        if isinstance(block, Heading):
            name, number = block.anchor, 0
        elif isinstance(block, Table):
            number += 1
            write_text(
                folder / (f"{name}-{number}.tex" if number > 1 else f"{name}.tex"), latex(block)
            )


def _scores(study: Study) -> Iterator[tuple[str, str, Estimate, float | None]]:
    for system, scores in study.scores.items():
        readings = study.results[system].reading if system in study.results else {}
        shuffled = {f"{m}_shuffled": readings[m]["shuffled"] for m in readings if m in scores}
        for metric, score in (scores | shuffled).items():
            yield study.key(system), metric, score, study.published.get(system, {}).get(metric)


def _write_data(folder: Path, studies: Sequence[Study]) -> None:
    scores = [row for study in studies for row in _scores(study)]
    rows = ((key, m, s["value"], s["low"], s["high"], theirs) for key, m, s, theirs in scores)
    _write_csv(folder / "scores.csv", "system,metric,value,low,high,published", rows)
    points = (
        (study.key(name), run.seed, point["step"], point["train_loss"], point["validation_loss"])
        for study in studies
        for name, runs in study.curves.items()
        for run in runs
        for point in run.curve
    )
    _write_csv(folder / "curves.csv", "model,seed,step,train_loss,validation_loss", points)
    metrics: dict[str, dict[str, float]] = {}
    for system, metric, score, _ in scores:
        metrics.setdefault(system, {})[metric] = round(score["value"], 6)
    write_json(folder / "metrics.json", metrics)


def _write_csv(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    rounded = ([round(v, 6) if isinstance(v, float) else v for v in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rounded])
    write_text(path, text.getvalue())
