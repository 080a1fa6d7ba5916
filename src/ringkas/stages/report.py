"""Write the report, the files that `dvc metrics` and `dvc plots` read, and the outputs page."""

from ringkas.common.files import read_jsonl, remove, write_text
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.evaluation.reading import scores_with_shuffled
from ringkas.models.folder import read_config
from ringkas.reporting.blocks import Block, Heading, Paragraph, Table, render
from ringkas.reporting.cards import card_blocks
from ringkas.reporting.figures import curve_figure, score_figure
from ringkas.reporting.files import write_data, write_pages
from ringkas.reporting.report import report_blocks
from ringkas.reporting.study import Study
from ringkas.text.cleaning import joined
from ringkas.translation.budget import end_run

_EXAMPLES = 50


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
    curves = curve_figure(study.curves, study.title) if study.curves else None
    blocks = report_blocks(study, score_figure(study), curves)
    write_pages(workspace.reports, f"English to Indonesian summaries: {study.title}", blocks)
    scores = study.scores | {name: scores_with_shuffled(r) for name, r in study.results.items()}
    write_data(workspace.reports, scores, study.published, study.trainings)
    for name in study.models:
        card = card_blocks(study, name, read_config(workspace.model(name)))
        write_text(workspace.card(name), render("md", f"{name}: {study.title}", card))
    outputs = render(
        "html", f"Outputs side by side: {study.title}", _side_by_side(study, workspace), prose=True
    )
    write_text(workspace.artifacts / "outputs.html", outputs)
    remove(workspace.checkpoints)  # every training is recorded by now
    end_run(workspace)


if __name__ == "__main__":
    run_stage(run)
