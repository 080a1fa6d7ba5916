"""Train the paper's end-to-end model from the translator's weights."""

import torch

from ringkas.common.files import fingerprint
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import language_of
from ringkas.config.study import StudyProfile, WarmTraining
from ringkas.models.folder import TransformerConfig, read_config
from ringkas.models.saving import TextModel, load_tensors
from ringkas.text.cleaning import joined
from ringkas.training.batches import Example
from ringkas.training.record import TrainingRecord
from ringkas.training.seeds import train_seeds


def _train(profile: StudyProfile, name: str, options: WarmTraining) -> TrainingRecord:
    workspace = profile.workspace
    translator = TextModel.load(workspace.model("translator"), torch.device("cpu"))
    variant, subwords = profile.warm_starts[name], translator.source
    targets = ["summary_ina", *filter(None, [variant.second_target])]
    shape = translator.config.architecture.updated(options.model_dump(exclude={"training"}))
    sources = [profile.data.articles, *translator.config.sources]
    task = {"task": "summarize", "directions": [("en", "id")]}
    config = translator.config.updated(task | {"architecture": shape, "sources": sources})
    corpus = workspace.artifacts / "corpus/articles"

    def examples(split: str) -> list[Example]:
        return [
            (
                subwords.source(joined(row["document_eng"]), shape.max_source_tokens),
                *(
                    subwords.target(joined(row[c]), shape.max_target_tokens, language_of(c))
                    for c in targets
                ),
            )
            for row in read_split(corpus, split)
        ]

    weights = translator.network.state_dict()
    weights |= {key.replace("decoders.0", "decoders.1"): value for key, value in weights.items()}

    def build(_seed: int) -> TextModel:
        model = TextModel.build(config, subwords, subwords, *[subwords] * (len(targets) - 1))
        load_tensors(model.network.tensors(), weights)
        return model

    destinations = workspace.seed_models(name, profile.seeds)
    train, validation = examples("train"), examples("validation")
    records = train_seeds(
        build, destinations, train, validation, options.training, workspace.checkpoints / name
    )
    data = {"train": fingerprint(corpus / "train.jsonl")}
    return TrainingRecord(settings=variant.model_dump(), data=data, seeds=records)


def run(profile: StudyProfile, name: str) -> None:
    workspace, options = profile.workspace, profile.warm_start
    if options and isinstance(read_config(workspace.model("translator")), TransformerConfig):
        record = _train(profile, name, options)
    else:
        workspace.model(name).mkdir(parents=True, exist_ok=True)
        reason = "it needs a translator that the pipeline trained, and the profile's `warm_start`"
        record = TrainingRecord(missing=reason)
    record.write(workspace.training(name))
