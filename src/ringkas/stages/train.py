"""Train one of `params.yaml`'s models, once for each seed."""

from safetensors.torch import load_file

from ringkas.common.files import Row, fingerprint, read_json, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import Variant, language_of
from ringkas.models.folder import TransformerConfig
from ringkas.models.saving import TextModel
from ringkas.text.subwords import Subwords
from ringkas.training.batches import Example
from ringkas.training.hooks import Hooks
from ringkas.training.practice import Practice
from ringkas.training.seeds import train_seeds


def _sources(settings: Settings, variant: Variant, workspace: Workspace) -> list[str]:
    data = settings.active.data
    if data.articles == "synthetic":
        return ["synthetic"]
    if variant.data == "sentences":
        return ["bppt"]
    sources: list[str] = [data.articles]
    if "en" in map(language_of, (variant.source, *variant.targets)):
        sources += read_json(workspace.artifacts / "corpus/translated_by.json")
    if variant.vocabulary == "aligned":
        sources += read_json(workspace.artifacts / "vocabularies/aligned/sources.json")
    return sources


def train(settings: Settings, name: str, variant: Variant, hooks: Hooks, code: str = "") -> None:
    """`code` tells one version of the hooks from another."""
    workspace = Workspace(settings.profile)
    shape = settings.study.architecture.updated(variant.architecture)
    training = settings.study.training_of(variant)
    data = workspace.artifacts / "clean" / variant.data
    vocabulary = workspace.artifacts / "vocabularies" / variant.vocabulary
    reads, *writes = languages = [language_of(c) for c in (variant.source, *variant.targets)]
    subwords = {language: Subwords.load(vocabulary / f"{language}.spm") for language in languages}

    def examples(rows: list[Row]) -> list[Example]:
        return [
            (
                subwords[reads].source(
                    row[variant.source], shape.max_source_tokens, variant.truncation
                ),
                *(
                    subwords[language].target(row[column], shape.max_target_tokens, language)
                    for column, language in zip(variant.targets, writes, strict=True)
                ),
            )
            for row in rows
        ]

    config = TransformerConfig(
        task="translate" if variant.data == "sentences" else "summarize",
        directions=[(reads, writes[0])],
        cased=False,
        truncation=variant.truncation,
        synthetic=settings.active.data.articles == "synthetic",
        architecture=shape,
        sources=_sources(settings, variant, workspace),
    )

    def build(seed: int) -> TextModel:
        model = TextModel.build(config, *(subwords[language] for language in languages))
        model.network.initialize(seed)
        if variant.vocabulary == "aligned":
            tables = load_file(vocabulary / "vectors.safetensors")
            model.network.start_from_vectors(tables[reads], [tables[each] for each in writes])
        hooks.initialize(model.network)
        return model

    practice = None
    if training.practice:
        sentences = read_split(data, "train_sentences")
        practice = Practice.from_sentences(sentences, subwords, training.practice, variant, shape)
    records = train_seeds(
        build,
        workspace.seed_models(name, settings.seeds),
        examples(hooks.training_rows(read_split(data, "train"))),
        examples(read_split(data, "validation")),
        training,
        workspace.checkpoints / name / code,
        hooks.trainer,
        practice,
    )
    write_json(
        workspace.training(name) / "training.json",
        {
            "settings": variant.model_dump(exclude={"architecture", "training"}),
            "data": {"train": fingerprint(data), "vocabulary": fingerprint(vocabulary)},
            "seeds": records,
        },
    )


def run(settings: Settings, name: str) -> None:
    train(settings, name, settings.models[name], Hooks())


if __name__ == "__main__":
    run_stage(run)
