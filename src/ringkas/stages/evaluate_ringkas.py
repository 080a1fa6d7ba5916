"""Score the shipped summarizer from English and from Indonesian, each beside its best lead."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import SHIPPED, CrossLingualProfile
from ringkas.evaluation import corpus
from ringkas.evaluation.bootstrap import Scores
from ringkas.evaluation.scoring import Scorer
from ringkas.stages import evaluate
from ringkas.summarization.extractive import Extractive
from ringkas.summarization.summarizer import Summarizer
from ringkas.translation.budget import Budget, RunBudget


def load_ringkas(folder: Path, budget: Budget) -> Extractive:
    summarizer = Summarizer.load(folder, spending_cap=budget)
    if not isinstance(summarizer, Extractive):
        raise RingkasError("only a model of the kind Ringkas can be compared with it")
    return summarizer


def _checks(profile: CrossLingualProfile) -> dict[str, Scores]:
    """What the score would hide: words left in Indonesian, and English that people wrote."""
    workspace, scorer = profile.workspace, Scorer.of(profile, "Ringkas")
    summarizer = load_ringkas(workspace.model("Ringkas"), RunBudget(profile.spending, workspace))
    pairs = read_split(parallel := workspace.artifacts / "prepared/parallel", "test")
    found = summarizer.translator.translate([pair["sentence_eng"] for pair in pairs], "id")
    translated = [pair | {"machine_ina": text} for pair, text in zip(pairs, found, strict=True)]
    checks = {"Ringkas_to_id": corpus.human_agreement(translated, "ina", profile.evaluation)}
    english = corpus.english_words(read_split(parallel, "train"))
    if english and all(article.get("language") != "en" for article in scorer.test):
        documents = [
            " ".join(corpus.without_untranslated(*pair, english) for pair in pairs_of_article)
            for pairs_of_article in map(corpus.sentence_pairs, scorer.test)
        ]
        runs = [summarizer.summarize(documents, check_language=False)]
        checks["Ringkas_without_untranslated"] = scorer.result(runs).scores
    return checks


def run(profile: CrossLingualProfile) -> None:
    evaluate.run(profile, "Ringkas", _checks(profile))
    for row in SHIPPED[1:]:
        evaluate.run(profile, row)
