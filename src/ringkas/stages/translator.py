"""Make the round trip's translator: train it, fetch it from a hub, or name the paid service."""

from ringkas.common.files import Row, fingerprint, remove, replacing_folder, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings, TrainedTranslator, language_of
from ringkas.models.folder import GoogleConfig, TransformerConfig, write_config
from ringkas.models.saving import TextModel
from ringkas.text.subwords import Subwords
from ringkas.training.batches import Example
from ringkas.training.loop import Trainer
from ringkas.training.record import training_record

_DIRECTIONS = [("sentence_eng", "sentence_ina"), ("sentence_ina", "sentence_eng")]


def _examples(pairs: list[Row], subwords: Subwords, trained: TrainedTranslator) -> list[Example]:
    """Both directions of each pair that fits: a cut pair would teach it to drop words."""
    max_source, max_target = (
        trained.architecture.max_source_tokens,
        trained.architecture.max_target_tokens,
    )
    examples = (
        (
            subwords.source(pair[source], max_source + 1),
            subwords.target(pair[target], max_target + 1, language_of(target)),
        )
        for pair in pairs
        for source, target in _DIRECTIONS
    )
    return [pair for pair in examples if len(pair[0]) <= max_source and len(pair[1]) <= max_target]


def _train(trained: TrainedTranslator, synthetic: bool, workspace: Workspace) -> Row:
    folder = workspace.artifacts / "prepared/parallel"
    train, validation = read_split(folder, "train"), read_split(folder, "validation")
    texts = [text for pair in train for text in pair.values()]
    subwords = Subwords.train(texts, trained.vocabulary_size, cased=True)
    config = TransformerConfig(
        task="translate",
        directions=[("en", "id"), ("id", "en")],
        cased=True,
        truncation="head",
        synthetic=synthetic,
        architecture=trained.architecture,
    )
    model = TextModel.build(config, subwords, subwords)
    model.network.initialize(trained.seed)
    trainer = Trainer(model.network, trained.training, trained.seed)
    progress = trainer.fit(
        _examples(train, subwords, trained),
        _examples(validation, subwords, trained),
        workspace.checkpoints / "translator" / f"seed-{trained.seed}",
    )
    model.save(workspace.model("translator"))
    return {
        "data": {"parallel": fingerprint(folder)},
        "seeds": [training_record(trainer, progress)],
    }


def run(settings: Settings) -> None:
    translator, workspace = settings.active.translator, Workspace(settings.profile)
    record: Row = {"data": {}, "seeds": []}
    if translator.backend == "trained" and translator.trained:
        synthetic = settings.active.data.articles == "synthetic"
        record = _train(translator.trained, synthetic, workspace)
    elif translator.backend == "hub" and translator.hub:
        from ringkas.translation.hub_models import fetch_models

        fetch_models(translator.hub, workspace.model("translator"))
    else:
        with replacing_folder(workspace.model("translator")) as scratch:
            write_config(scratch, GoogleConfig())
    record["settings"] = translator.model_dump(exclude={"trained"}, exclude_none=True)
    write_json(workspace.training("translator") / "training.json", record)
    remove(workspace.checkpoints / "translator")


if __name__ == "__main__":
    run_stage(run)
