"""Score the shipped summarizer from English, and from Indonesian as `Ringkas_id`."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import language_of
from ringkas.evaluation import corpus
from ringkas.evaluation.results import score
from ringkas.inference.summarizer import Extractive, Summarizer
from ringkas.stages.evaluate import CROSS_LINGUAL, evaluate
from ringkas.text.cleaning import joined
from ringkas.translation.budget import Budget, RunBudget


def load_ringkas(folder: Path, budget: Budget) -> Extractive:
    summarizer = Summarizer.load(folder, spending_cap=budget)
    if not isinstance(summarizer, Extractive):
        raise RingkasError("only a model of the kind Ringkas can be compared with it")
    return summarizer


def _checks(settings: Settings, workspace: Workspace, budget: Budget) -> Row:
    """What the score would hide: words left in Indonesian, and English that people wrote."""
    summarizer, folder = load_ringkas(workspace.model("Ringkas"), budget), workspace.artifacts
    test, pairs = (read_split(folder / f, "test") for f in ("corpus/articles", "prepared/parallel"))
    found = summarizer.translator.translate([pair["sentence_eng"] for pair in pairs], "id")
    translated = [pair | {"machine_ina": text} for pair, text in zip(pairs, found, strict=True)]
    checks: Row = {"translator": corpus.human_agreement(translated, "ina", settings.evaluation)}
    english = corpus.english_words(read_split(folder / "prepared/parallel", "train"))
    if english and all(article.get("language") != "en" for article in test):
        documents = [
            joined(
                [corpus.without_untranslated(*pair, english) for pair in corpus.sentence_pairs(a)]
            )
            for a in test
        ]
        runs = [summarizer.summarize(documents, check_language=False)]
        checks["without_untranslated"] = score(runs, test, *CROSS_LINGUAL[1:], settings.evaluation)[
            "scores"
        ]
    return checks


def run(settings: Settings) -> None:
    workspace = Workspace(settings.profile)
    budget = RunBudget(settings.spending, workspace)
    details = {"kind": "shipped", "beam": settings.active.ringkas.beam}
    details |= _checks(settings, workspace, budget)

    def predict(folder: Path, texts: list[str], source: str) -> list[str]:
        return load_ringkas(folder, budget).summarize(
            texts, language_of(source), check_language=False
        )

    evaluate(settings, "Ringkas", CROSS_LINGUAL, details, predict)
    indonesian = ("articles", "document_ina", "summary_ina")
    evaluate(settings, "Ringkas_id", indonesian, {"kind": "monolingual"}, predict, "Ringkas")


if __name__ == "__main__":
    run_stage(run)
