"""Teach the translator the training articles' Indonesian, from their English side."""

import random
from dataclasses import replace

import torch

from ringkas.common.files import Row, copy_folder, fingerprint, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import Adaptation
from ringkas.models.folder import TransformerConfig, read_config
from ringkas.models.saving import TextModel
from ringkas.training.seeds import train_seeds
from ringkas.translation.fitting import encode_pairs, examples, fit_lexicon


def _sentence_pairs(articles: list[Row]) -> list[Row]:
    """Only Indonesian that people wrote: the translator learns nothing from its own."""
    pairs = dict.fromkeys(
        pair
        for article in articles
        for part in (["summary"] if article.get("language") == "en" else ["document", "summary"])
        for pair in zip(article[f"{part}_eng"], article[f"{part}_ina"], strict=True)
    )
    return [{"sentence_eng": english, "sentence_ina": indonesian} for english, indonesian in pairs]


def _adapt(settings: Settings, adaptation: Adaptation, workspace: Workspace) -> Row:
    model = TextModel.load(workspace.model("translator"), torch.device("cpu"))
    corpus, text = (workspace.artifacts / f for f in ("corpus/articles", "prepared/parallel"))
    own, validation = (
        encode_pairs(model, _sentence_pairs(read_split(corpus, split)))
        for split in ("train", "validation")
    )
    parallel, seed = encode_pairs(model, read_split(text, "train")), settings.seeds[0]
    if parallel:  # the articles alone would leave it with their words only
        fit_lexicon(model, own + parallel, read_split(text, "dictionary"))
    # Human English stays in the mix, as that is what users bring.
    mixed = own + random.Random(seed).sample(
        parallel, min(len(parallel), adaptation.parallel_pairs)
    )
    data = settings.active.data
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
    return {"data": {"parallel": fingerprint(text)}, "seeds": records}


def run(settings: Settings) -> None:
    workspace, adaptation = Workspace(settings.profile), settings.active.ringkas.adaptation
    record: Row = {"data": {}, "seeds": []}
    if adaptation and isinstance(read_config(workspace.model("translator")), TransformerConfig):
        record = _adapt(settings, adaptation, workspace)
    else:
        copy_folder(workspace.model("translator"), workspace.adapted / "model")
    write_json(workspace.adapted / "training.json", record)


if __name__ == "__main__":
    run_stage(run)
