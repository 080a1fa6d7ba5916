"""Train one of the profile's `models` or `variants`, once for each seed."""

from pathlib import Path

from safetensors.torch import load_file

from ringkas.common.files import Row, fingerprint, read_json
from ringkas.common.workspace import Workspace, read_split
from ringkas.config.cross_lingual import language_of
from ringkas.config.study import CodedVariant, StudyProfile, Variant
from ringkas.models.folder import TransformerConfig
from ringkas.models.saving import TextModel
from ringkas.text.subwords import Subwords
from ringkas.training.batches import Example
from ringkas.training.hooks import Hooks
from ringkas.training.practice import Practice
from ringkas.training.record import TrainingRecord
from ringkas.training.seeds import train_seeds


def _sources(profile: StudyProfile, variant: Variant, workspace: Workspace) -> list[str]:
    data = profile.data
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


def run(profile: StudyProfile, name: str) -> None:
    workspace, variant, hooks, code = profile.workspace, profile.variant(name), Hooks(), ""
    assert variant
    if isinstance(variant, CodedVariant):
        # One version of the hooks must not resume another's checkpoint.
        hooks, code = Hooks.from_module(module := Path(variant.module)), fingerprint(module)[:12]
    shape = profile.architecture.updated(variant.architecture)
    training = profile.training_of(variant)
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
        synthetic=profile.data.articles == "synthetic",
        architecture=shape,
        sources=_sources(profile, variant, workspace),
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
        practice = Practice.from_sentences(
            sentences, subwords, training.practice, languages, variant.truncation, shape
        )
    records = train_seeds(
        build,
        workspace.seed_models(name, profile.seeds),
        examples(hooks.training_rows(read_split(data, "train"))),
        examples(read_split(data, "validation")),
        training,
        workspace.checkpoints / name / code,
        hooks.trainer,
        practice,
    )
    TrainingRecord(
        settings=variant.model_dump(exclude={"architecture", "training"}),
        data={"train": fingerprint(data), "vocabulary": fingerprint(vocabulary)},
        seeds=records,
    ).write(workspace.training(name))
