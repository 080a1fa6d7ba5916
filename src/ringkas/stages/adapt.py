"""Teach the translator the training articles' Indonesian, from their English side."""

import random
from dataclasses import replace

import torch

from ringkas.common.files import Row, copy_folder, fingerprint
from ringkas.common.workspace import Workspace, read_split
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.translation import Adaptation
from ringkas.corpora.bilingual import distinct_sentence_pairs
from ringkas.models.folder import TransformerConfig, read_config
from ringkas.models.saving import TextModel
from ringkas.training.record import TrainingRecord
from ringkas.training.seeds import train_seeds
from ringkas.translation.fitting import (
    encode_corpora,
    encode_pairs,
    examples,
    fit_lexicon,
    repeated,
)


def _sentence_pairs(articles: list[Row]) -> list[Row]:
    pairs = distinct_sentence_pairs(articles)
    return [{"sentence_eng": english, "sentence_ina": indonesian} for english, indonesian in pairs]


def _adapt(
    profile: CrossLingualProfile, adaptation: Adaptation, workspace: Workspace
) -> TrainingRecord:
    model = TextModel.load(workspace.model("translator"), torch.device("cpu"))
    corpus, text = (workspace.artifacts / f for f in ("corpus/articles", "prepared/parallel"))
    from_articles, validation = (
        encode_pairs(model, _sentence_pairs(read_split(corpus, split)))
        for split in ("train", "validation")
    )
    corpora, seed = encode_corpora(model, read_split(text, "train")), profile.seeds[0]
    if corpora:  # the articles alone would leave it with their words only
        everything = {"articles": from_articles, **corpora}
        corpora = fit_lexicon(model, everything, read_split(text, "dictionary"))
        del corpora["articles"]
    trained = profile.translator.trained
    parallel = repeated(corpora, trained.corpus_repeats if trained else {})
    # Human English stays in the mix, as that is what users bring.
    mixed = from_articles + random.Random(seed).sample(
        parallel, min(len(parallel), adaptation.parallel_pairs)
    )
    data = profile.data
    sources = [*model.config.sources, *data.parallel, data.articles]
    config = model.config.updated({"directions": [("en", "id")], "sources": sources})
    records = train_seeds(
        lambda _: replace(model, config=config),
        {seed: workspace.adapted / "model"},
        examples(mixed, ["id"]),
        examples(validation, ["id"]),
        adaptation.training,
        workspace.checkpoints / "Ringkas",
    )
    return TrainingRecord(data={"parallel": fingerprint(text)}, seeds=records)


def run(profile: CrossLingualProfile) -> None:
    workspace, adaptation = profile.workspace, profile.ringkas.adaptation
    record = TrainingRecord()
    if adaptation and isinstance(read_config(workspace.model("translator")), TransformerConfig):
        record = _adapt(profile, adaptation, workspace)
    else:
        copy_folder(workspace.model("translator"), workspace.adapted / "model")
    record.write(workspace.adapted)
