"""How a profile differs from the paper, worked out from its settings and data."""

from collections.abc import Iterable

from ringkas.config.learning import PracticePhase
from ringkas.config.study import StudyProfile
from ringkas.reporting.blocks import Block, Paragraph, Table
from ringkas.reporting.indosum import published
from ringkas.reporting.indosum.study import IndoSumStudy

_ARTICLES = {
    "synthetic": "Synthetic news from templates",
    "indosum_dev": "The development files of IndoSum's folds 1 to 4",
    "indosum": "IndoSum, fold 1",
}


def _sizes(counts: Iterable[float]) -> str:
    return " / ".join(f"{count:,}" for count in counts)


def describe_translator(study: IndoSumStudy) -> str:
    translator = study.profile.translator
    if translator.backend == "trained":
        parameters = study.trainings["translator"].seeds[0].parameters
        pairs = study.leakage["parallel"]["kept"]["train"]
        return f"A Transformer of {parameters:,} parameters, trained here on {pairs:,} pairs"
    if translator.backend == "hub" and translator.hub:
        return f"{translator.hub.to_en} and {translator.hub.to_id}"
    if translator.backend == "folder":
        return f"The model in {study.profile.folders[str(translator.folder)]}"
    return "Google Cloud Translation, as it answered when the corpus was made"


def differences(study: IndoSumStudy, profile: StudyProfile) -> Table:
    articles = _sizes(list(study.leakage["articles"]["kept"].values()))
    vocabularies = [language["size"] for language in study.vectors["coverage"].values()]
    vectors = "MUSE" if study.vectors["source"] == "muse" else "Trained and aligned here (†)"
    rows = [
        [
            "Articles (train / validation / test)",
            f"{_ARTICLES[profile.data.articles]}: {articles}",
            f"{_ARTICLES['indosum']}: {_sizes(published.STATISTICS['articles'])}",
        ],
        ["Round trip", describe_translator(study), "Google Translate"],
        ["Word vectors", vectors, "MUSE"],
        [
            "Vocabulary (English / Indonesian)",
            f"{vocabularies[0]:,}, one for both"
            if profile.tokenizers.joint
            else _sizes(vocabularies),
            _sizes(list(published.VOCABULARIES.values())),
        ],
        ["Seeds", ", ".join(map(str, profile.seeds)), str(published.SEED)],
    ]
    ours = profile.architecture.model_dump() | profile.training.model_dump()
    rows += [[key, str(ours[key]), str(value)] for key, value in published.SETTINGS.items()]
    unstated = ("norm", "tie_embeddings", "schedule", "max_steps")
    rows += [[key, str(ours[key]), "not stated"] for key in unstated]
    rows.append(["beam", str(profile.decoding.beam), "not stated"])
    if tokens := profile.training.batch_tokens:
        rows.append(["batch_tokens", f"at most {tokens:,} tokens in a batch", "no such limit"])
    if profile.training.practice:
        rows.append(["Training examples", "Practice articles and real ones", "Real articles"])
    for name, variant in profile.models.items():
        shared = profile.sentence_training if variant.data == "sentences" else {}
        for key, value in (variant.architecture | shared | variant.training).items():
            rows.append([f"{key} of {name}", str(value), "as the other models"])
    if profile.round_trip.min_bleu is not None:
        rows.append(["Lowest round-trip BLEU in training", str(profile.round_trip.min_bleu), "any"])
    return Table(
        ["", "Here", "In the paper"], [row for row in rows if row[1] != row[2]], prose=True
    )


def _phase(phase: PracticePhase) -> list[str]:
    sentences = " to ".join(map(str, dict.fromkeys(phase.sentences)))
    return [f"{phase.steps_share:.0%}", sentences, f"{phase.real_share:.0%}"]


def practice_note(profile: StudyProfile) -> list[Block]:
    if not (practice := profile.training.practice):
        return []
    text = (
        "The paper trains on real articles only. Here the summarizers also train on practice "
        "articles, without which so few articles would be memorized. A practice article is "
        "sentences drawn at random from the training articles. Its summary is its opening, up to "
        f"the sentence that reaches {practice.summary_words} words, in the language that the "
        "decoder writes. They teach every system to align the two languages, which the paper "
        "leaves to the second decoder and the word vectors. They also favour an article's opening, "
        "which bears on head against head-tail. Training goes through these phases:"
    )
    header = ["Share of the updates", "Sentences in a practice article", "Real articles among all"]
    return [Paragraph(text), Table(header, list(map(_phase, practice.phases)))]
