"""A model folder's `config.json`: the kind of model, its format, and its files' checksums."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import Field, PositiveInt, TypeAdapter, ValidationError, field_validator

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, read_json, sha256_file, write_json
from ringkas.config.base import Language, Section, describe
from ringkas.config.learning import Architecture, Truncation

FORMAT_VERSION = 3
_READABLE_VERSIONS = (1, 2, 3)  # the first has no checksums; the third adds the kind `selector`
CONFIG = "config.json"
_INNER_MODELS = ("translator", "writer", "first", "then")  # each has checksums of its own


class _Config(Section):
    FORMAT: ClassVar[int] = 2  # the oldest that can hold it, so that older releases read it too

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


class SelectorScores(Section):
    """Mean ROUGE-2 on the validation articles, of the trained selector and of the best lead."""

    articles: PositiveInt
    trained_rouge2: float
    lead_rouge2: float
    lead_sentences: PositiveInt

    @property
    def is_lead(self) -> bool:
        """Whether the lead was kept in place of the trained selector."""
        return self.trained_rouge2 <= self.lead_rouge2

    @property
    def rouge2(self) -> float:
        """Of the one that was kept."""
        return max(self.trained_rouge2, self.lead_rouge2)


class SelectorConfig(_Config):
    """It has a selector for each language that it reads; the first is the default."""

    FORMAT: ClassVar[int] = 3

    kind: Literal["selector"] = "selector"
    validation: Annotated[dict[Language, SelectorScores], Field(min_length=1)]
    translates: bool = False  # English into Indonesian, with a model folder named `translator`
    rewrites: bool = False  # Vietnamese, with a model folder named `writer`
    beam: PositiveInt = 1
    synthetic: bool

    @property
    def languages(self) -> tuple[Language, ...]:
        return tuple(self.validation)


class _GruShape(Section):
    width: PositiveInt
    readers: PositiveInt
    epochs: PositiveInt


class LegacyGruConfig(_Config):
    """What a `SelectorConfig` that translates was in formats 1 and 2."""

    languages: ClassVar[tuple[Language, ...]] = ("en", "id")
    translates: ClassVar[bool] = True
    rewrites: ClassVar[bool] = False

    kind: Literal["extractive"] = "extractive"
    selector: _GruShape
    beam: PositiveInt
    synthetic: bool


class _PairShape(Section):
    width: PositiveInt
    steps: PositiveInt


class LegacyPairConfig(_Config):
    """What a Vietnamese `SelectorConfig` was in formats 1 and 2."""

    languages: ClassVar[tuple[Language, ...]] = ("vi",)
    translates: ClassVar[bool] = False

    kind: Literal["vietnamese"] = "vietnamese"
    selector: _PairShape
    rewrites: bool
    beam: PositiveInt
    synthetic: bool


ExtractiveConfig = SelectorConfig | LegacyGruConfig | LegacyPairConfig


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
    values = {"format_version": config.FORMAT, **config.model_dump(), "sha256": checksums}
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
