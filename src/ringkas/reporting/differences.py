"""How a profile differs from the paper, worked out from its settings and data."""

from collections.abc import Iterable

from ringkas.reporting import published
from ringkas.reporting.blocks import Table
from ringkas.reporting.study import Study

_ARTICLES = {
    "synthetic": "Synthetic news from templates",
    "indosum_dev": "The development files of IndoSum's folds 1 to 4",
    "indosum": "IndoSum, fold 1",
}


def _sizes(counts: Iterable[float]) -> str:
    return " / ".join(f"{count:,}" for count in counts)


def describe_translator(study: Study) -> str:
    translator = study.settings.active.translator
    if translator.backend == "trained":
        parameters = study.trainings["translator"][0]["parameters"]
        pairs = study.leakage["parallel"]["kept"]["train"]
        return f"A Transformer of {parameters:,} parameters, trained here on {pairs:,} pairs"
    if translator.backend == "hub" and translator.hub:
        return f"{translator.hub.to_en} and {translator.hub.to_id}"
    if translator.backend == "folder":
        return f"The model in {translator.folder}"
    return "Google Cloud Translation, as it answered when the corpus was made"


def differences(study: Study) -> Table:
    profile = study.settings.study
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
            _sizes(vocabularies),
            _sizes(list(published.VOCABULARIES.values())),
        ],
        ["Seeds", ", ".join(map(str, study.settings.seeds)), str(published.SEED)],
    ]
    ours = profile.architecture.model_dump() | profile.training.model_dump()
    rows += [[key, str(ours[key]), str(value)] for key, value in published.SETTINGS.items()]
    rows += [[key, str(ours[key]), "not stated"] for key in ("norm", "schedule", "max_steps")]
    rows.append(["beam", str(profile.decoding.beam), "not stated"])
    if tokens := profile.training.batch_tokens:
        rows.append(["batch_tokens", f"at most {tokens:,} tokens in a batch", "no such limit"])
    for name, variant in study.settings.models.items():
        for key, value in (variant.architecture | variant.training).items():
            rows.append([f"{key} of {name}", str(value), "as the other models"])
    if profile.round_trip.min_bleu is not None:
        rows.append(["Lowest round-trip BLEU in training", str(profile.round_trip.min_bleu), "any"])
    return Table(["", "Here", "In the paper"], [row for row in rows if row[1] != row[2]])
