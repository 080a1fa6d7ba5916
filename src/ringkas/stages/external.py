"""Score someone else's system: a file of its predictions, or a summarizer from Hugging Face."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import TRANSLATOR, CrossLingualProfile
from ringkas.config.profile import HubSummarizer, PredictionsFile, Profile
from ringkas.corpora.documents import read_summaries
from ringkas.evaluation.matching import in_order
from ringkas.evaluation.scoring import Scorer
from ringkas.translation.budget import RunBudget


def _from_file(path: Path, scorer: Scorer) -> list[str]:
    rows = read_summaries(path)
    if not all(name for name, _ in rows):
        raise RingkasError(f"{path}: each row needs an `id` and a `summary`")
    whole_split = [str(row["id"]) for row in read_split(scorer.folder, "test")]
    return in_order(rows, scorer.ids, path, whole_split)


def _from_hub(profile: Profile, system: HubSummarizer, scorer: Scorer) -> list[str]:
    from ringkas.inference.hub import summarize_with
    from ringkas.translation.loading import load_translator

    documents, workspace = scorer.as_written(scorer.task.source), profile.workspace
    if system.writes == scorer.task.writes:
        return summarize_with(profile.locate(system.model), documents)
    if system.writes != "en" or not isinstance(profile, CrossLingualProfile):
        raise RingkasError(
            f"{system.model} writes '{system.writes}', which nothing here translates"
        )
    summaries = summarize_with(profile.locate(system.model), documents)
    budget, beam = RunBudget(profile.spending, workspace), profile.round_trip.beam
    return load_translator(workspace.model(TRANSLATOR), budget, beam).translate_texts(
        summaries, "id"
    )


def run(profile: Profile, row: str) -> None:
    system, scorer = profile.external[row], Scorer.of(profile, row)
    if isinstance(system, PredictionsFile):
        runs = [_from_file(Path(system.file), scorer)]
    else:
        assert isinstance(system, HubSummarizer)
        runs = [_from_hub(profile, system, scorer)]
    result = scorer.result(runs)
    result.reading = scorer.reading(runs)
    result.store(profile.workspace.evaluation(row), scorer.outputs(runs))
