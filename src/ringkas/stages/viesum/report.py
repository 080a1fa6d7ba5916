"""Write the report on VieSum, and the models' cards."""

from ringkas.common.files import write_text
from ringkas.common.stage import run_stage
from ringkas.common.workspace import viesum_workspace
from ringkas.config import Settings
from ringkas.evaluation.reading import scores_with_shuffled
from ringkas.models.folder import read_config
from ringkas.reporting.blocks import render
from ringkas.reporting.files import write_data, write_pages
from ringkas.reporting.viesum import published
from ringkas.reporting.viesum.report import card_blocks, curves, report_blocks
from ringkas.reporting.viesum.study import CorpusStudy


def run(settings: Settings) -> None:
    profile = settings.viesum.active
    workspace, synthetic = viesum_workspace(settings.viesum.profile), "synthetic" in profile.corpora
    studies = [
        CorpusStudy(settings, c) for c in (profile.corpora if synthetic else published.SCORES)
    ]
    title = f"{settings.viesum.profile} profile" + (", synthetic data" if synthetic else "")
    write_pages(workspace.reports, f"Vietnamese summaries: {title}", report_blocks(studies, title))
    rows = {study.row_name(name): (study, name) for study in studies for name in study.results}
    theirs = {row: study.published(name) for row, (study, name) in rows.items()}
    scores = {row: scores_with_shuffled(study.results[name]) for row, (study, name) in rows.items()}
    write_data(workspace.reports, scores, lambda row, m: theirs[row].get(m), curves(studies))
    (workspace.reports / "cards").mkdir(exist_ok=True)
    for study in studies:
        for name in study.trainings:
            place = f"{study.corpus}/{name}"
            card = card_blocks(study, name, read_config(workspace.model(place)))
            write_text(workspace.card(place), render("md", f"{name}: {title}", card))


if __name__ == "__main__":
    run_stage(run)
