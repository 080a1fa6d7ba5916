"""Write the report, the files that `dvc metrics` and `dvc plots` read, and the outputs page."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from ringkas.common.files import read_jsonl, write_bytes, write_json, write_text
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.models.folder import read_config
from ringkas.reporting.blocks import Block, Heading, Paragraph, Table, render
from ringkas.reporting.cards import card_blocks
from ringkas.reporting.figures import curve_figure, score_figure
from ringkas.reporting.report import report_blocks
from ringkas.reporting.study import Study
from ringkas.text.cleaning import joined

_EXAMPLES = 50


def _write_csv(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    rounded = ([round(v, 6) if isinstance(v, float) else v for v in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rounded])
    write_text(path, text.getvalue())


def _write_data(study: Study, folder: Path) -> None:
    _write_csv(
        folder / "scores.csv",
        "system,metric,value,low,high,published",
        (
            (system, metric, s["value"], s["low"], s["high"], study.published(system, metric))
            for system, scores in study.scores.items()
            for metric, s in scores.items()
        ),
    )
    _write_csv(
        folder / "curves.csv",
        "model,seed,step,train_loss,validation_loss",
        (
            (name, run["seed"], point["step"], point["train_loss"], point["validation_loss"])
            for name, seeds in study.trainings.items()
            for run in seeds
            for point in run["curve"]
        ),
    )
    metrics = {
        system: {metric: round(score["value"], 6) for metric, score in scores.items()}
        for system, scores in study.scores.items()
    }
    write_json(folder / "metrics.json", metrics)


def _side_by_side(study: Study, workspace: Workspace) -> list[Block]:
    predictions = {
        system: read_jsonl(workspace.evaluation(system) / "predictions.jsonl")
        for system in study.cross_lingual
    }
    blocks: list[Block] = [Paragraph("This page quotes the corpus, so it is not committed.")]
    test = read_split(workspace.artifacts / "corpus/articles", "test")
    for index, article in enumerate(test[:_EXAMPLES]):
        rows = [["Reference", "", joined(article["summary_ina"])]] + [
            [system, f"{study.rouge2[system][0, index]:.3f}", outputs[index]["by_seed"][0]]
            for system, outputs in predictions.items()
        ]
        blocks += [Heading(article["id"]), Paragraph(joined(article["document_eng"]))]
        blocks.append(Table(["System", "ROUGE-2", "Summary"], rows))
    return blocks


def run(settings: Settings) -> None:
    study, workspace = Study(settings), Workspace(settings.profile)
    figures = score_figure(study), curve_figure(study) if any(study.trainings.values()) else None
    for figure in filter(None, figures):
        write_bytes(workspace.reports / figure.path, figure.png)
    title, blocks = (
        f"English to Indonesian summaries: {study.title}",
        report_blocks(study, *figures),
    )
    for suffix in ("md", "html"):
        write_text(workspace.reports / f"report.{suffix}", render(suffix, title, blocks))
    _write_data(study, workspace.reports)
    for name in study.models:
        card = card_blocks(study, name, read_config(workspace.model(name)))
        write_text(workspace.card(name), render("md", f"{name}: {study.title}", card))
    outputs = render(
        "html", f"Outputs side by side: {study.title}", _side_by_side(study, workspace), prose=True
    )
    write_text(workspace.artifacts / "outputs.html", outputs)


if __name__ == "__main__":
    run_stage(run)
