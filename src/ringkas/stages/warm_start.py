"""Train the paper's end-to-end model from the translator's weights, and evaluate it."""

import torch

from ringkas.common.files import fingerprint, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import WarmTraining, language_of
from ringkas.evaluation.results import write_not_run
from ringkas.models.folder import TransformerConfig, read_config
from ringkas.models.saving import TextModel, load_tensors
from ringkas.stages.evaluate import CROSS_LINGUAL, evaluate_trained
from ringkas.text.cleaning import joined
from ringkas.training.batches import Example
from ringkas.training.seeds import train_seeds


def _train(settings: Settings, name: str, options: WarmTraining, workspace: Workspace) -> None:
    translator = TextModel.load(workspace.model("translator"), torch.device("cpu"))
    variant, subwords = settings.warm_starts[name], translator.source
    targets = ["summary_ina", *filter(None, [variant.second_target])]
    shape = translator.config.architecture.updated(options.model_dump(exclude={"training"}))
    sources = [settings.active.data.articles, *translator.config.sources]
    config = translator.config.updated(
        {
            "task": "summarize",
            "directions": [("en", "id")],
            "architecture": shape,
            "sources": sources,
        }
    )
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

    destinations = workspace.seed_models(name, settings.seeds)
    train, validation = examples("train"), examples("validation")
    records = train_seeds(
        build, destinations, train, validation, options.training, workspace.checkpoints / name
    )
    data = {"train": fingerprint(corpus / "train.jsonl")}
    record = {"settings": variant.model_dump(), "data": data, "seeds": records}
    write_json(workspace.training(name) / "training.json", record)


def run(settings: Settings, name: str) -> None:
    workspace, options = Workspace(settings.profile), settings.study.warm_start
    if options and isinstance(read_config(workspace.model("translator")), TransformerConfig):
        _train(settings, name, options, workspace)
        evaluate_trained(settings, name, CROSS_LINGUAL, "warm start")
        return
    for folder in (workspace.model(name), workspace.training(name)):
        folder.mkdir(parents=True, exist_ok=True)
    reason = "it needs a translator that the pipeline trained, and the profile's `warm_start`"
    write_not_run(workspace.evaluation(name), reason)


if __name__ == "__main__":
    run_stage(run)
