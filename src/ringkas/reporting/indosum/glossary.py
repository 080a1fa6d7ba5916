"""One line on each English-to-Indonesian system, made from its settings."""

from ringkas.config.cross_lingual import TRANSLATOR, CrossLingualProfile
from ringkas.config.study import CodedVariant, StudyProfile, Variant
from ringkas.reporting.study import BOUNDS
from ringkas.text.language import NAMES

_FIXED = BOUNDS | {
    "Ringkas": "The shipped summarizer: it chooses English sentences, and translates them.",
    "Ringkas_id": "Ringkas on the Indonesian original, where it only chooses sentences.",
    TRANSLATOR: "The round trip's translator, which made the English side.",
    "Lead": "The first three English sentences, through the round trip's translator.",
    "Lead_en": "The first English sentences, as many as validation articles favour, through "
    "Ringkas's own translator and checks.",
    "Lead_id": "The first Indonesian sentences, as many as validation articles favour.",
}


def _model(variant: Variant) -> str:
    reads, writes = NAMES[variant.task.reads], NAMES[variant.task.writes]
    if variant.data == "sentences":
        return f"A Transformer that translates {reads} sentences into {writes}."
    text = f"A Transformer from {reads} documents to {writes} summaries"
    changes = [
        "a second decoder in training" if variant.second_target else "one decoder",
        *["aligned word vectors"] * (variant.vocabulary == "aligned"),
        *["head-tail truncation"] * (variant.truncation == "head_tail"),
        *(f"{key} {value}" for key, value in (variant.architecture | variant.training).items()),
        *([f"the code in {variant.module}"] if isinstance(variant, CodedVariant) else []),
    ]
    return f"{text}, with {', '.join(changes)}."


def describe(profile: CrossLingualProfile, system: str) -> str:
    if system in _FIXED or not isinstance(profile, StudyProfile):
        return _FIXED[system]
    if variant := profile.variant(system):
        return _model(variant)
    if pipeline := profile.pipelines.get(system):
        steps = ("the round trip's translator" if s == TRANSLATOR else s for _, s in pipeline)
        return f"A pipeline: {', and then '.join(steps)}."
    return "An end-to-end model that starts from the weights of the round trip's translator."
