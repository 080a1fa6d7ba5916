"""A model folder's `config.json`: the kind of model, its format, and its files' checksums."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveInt, TypeAdapter, ValidationError, field_validator

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, read_json, sha256_file, write_json
from ringkas.config.base import Language, Section, describe
from ringkas.config.learning import Architecture, PairSettings, SelectorSettings, Truncation

FORMAT_VERSION = 2
_READABLE_VERSIONS = (1, 2)  # the first has no checksums
CONFIG = "config.json"
_INNER_MODELS = ("translator", "writer", "first", "then")  # each has checksums of its own


class _Config(Section):
    sources: list[str] = []  # all that it learnt from, directly or through a translator

    @field_validator("sources")
    @classmethod
    def _each_once(cls, sources: list[str]) -> list[str]:
        return list(dict.fromkeys(sources))


class TransformerConfig(_Config):
    kind: Literal["transformer"] = "transformer"
    task: Literal["summarize", "translate"]
    directions: list[tuple[Language, Language]]
    cased: bool  # otherwise it reads and writes text under the paper's cleaning
    truncation: Truncation
    synthetic: bool
    architecture: Architecture


class ExtractiveConfig(_Config):
    """It has a selector for each language that it reads, and a model folder named `translator`."""

    kind: Literal["extractive"] = "extractive"
    selector: SelectorSettings
    beam: PositiveInt
    synthetic: bool


class VietnameseConfig(_Config):
    """It has a selector and, if it rewrites, a model folder named `writer`."""

    kind: Literal["vietnamese"] = "vietnamese"
    selector: PairSettings
    rewrites: bool
    beam: PositiveInt
    synthetic: bool


class PretrainedShape(Section):
    width: PositiveInt
    max_source_tokens: PositiveInt
    max_target_tokens: PositiveInt


class PretrainedConfig(_Config):
    """A Vietnamese summarizer, with its tokenizer, in the folder `transformers` and that format."""

    kind: Literal["pretrained"] = "pretrained"
    segmented: bool  # it reads and writes words with their syllables joined by `_`
    synthetic: bool
    architecture: PretrainedShape


class PipelineConfig(_Config):
    """Its two steps are model folders of their own, named `first` and `then`."""

    kind: Literal["pipeline"] = "pipeline"


class HubConfig(_Config):
    """Its two models lie in `to_en` and `to_id`."""

    kind: Literal["hub"] = "hub"


class GoogleConfig(_Config):
    kind: Literal["google"] = "google"


ModelConfig = (
    TransformerConfig
    | ExtractiveConfig
    | VietnameseConfig
    | PretrainedConfig
    | PipelineConfig
    | HubConfig
    | GoogleConfig
)


def is_translator(config: ModelConfig) -> bool:
    if isinstance(config, TransformerConfig):
        return config.task == "translate"
    return isinstance(config, HubConfig | GoogleConfig)


def write_config(folder: Path, config: ModelConfig) -> None:
    """Call it last: it records the checksums of the files that are in `folder` by then."""
    inside = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    checksums = {
        name.as_posix(): sha256_file(path)
        for name, path in inside.items()
        if path.is_file() and name.parts[0] not in (CONFIG, *_INNER_MODELS)
    }
    values = {"format_version": FORMAT_VERSION, **config.model_dump(), "sha256": checksums}
    write_json(folder / CONFIG, values)


def _stored(folder: Path) -> Row:
    path = folder / CONFIG
    values = read_json(path) if path.is_file() else None
    if not isinstance(values, dict) or "format_version" not in values:
        raise RingkasError(
            f"{folder} is not a Ringkas model; those lie in artifacts/<profile>/models/"
        )
    if (version := values.pop("format_version")) not in _READABLE_VERSIONS:
        raise RingkasError(
            f"{folder} has model format {version}, and this Ringkas reads {FORMAT_VERSION}; "
            "upgrade Ringkas"
        )
    return values


def check_files(folder: Path) -> None:
    """Damaged weights can still load, and would then write wrong text without a word."""
    for name, checksum in _stored(folder).get("sha256", {}).items():
        if not (folder / name).is_file() or sha256_file(folder / name) != checksum:
            raise RingkasError(
                f"the model in {folder} is damaged: {name} is not as it was saved; copy it again"
            )


def read_config(folder: Path) -> ModelConfig:
    values = {key: value for key, value in _stored(folder).items() if key != "sha256"}
    reader: TypeAdapter[ModelConfig] = TypeAdapter(
        Annotated[ModelConfig, Field(discriminator="kind")]
    )
    try:
        return reader.validate_python(values)
    except ValidationError as error:
        raise RingkasError(f"{folder / CONFIG}: {describe(error)}") from None
