"""The typed form of `params.yaml`. An unknown key is an error."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    Tag,
    ValidationError,
    model_validator,
)

from ringkas.common.errors import RingkasError
from ringkas.common.files import read_lines, write_text

PARAMS = Path("params.yaml")
BASELINES = ("Unrelated", "Lead", "Oracle")
SHIPPED = ("Ringkas", "Ringkas_id")
# DVC cannot leave stages out by profile. So for `custom` these sections are set aside under
# another name, and empty ones stand in for them.
_STUDY_SECTIONS, _ASIDE = ("models", "pipelines", "warm_starts", "claims"), "idle_"

Language = Literal["en", "id"]
Truncation = Literal["head", "head_tail"]
Column = Literal[
    "document_eng", "document_ina", "summary_eng", "summary_ina", "sentence_eng", "sentence_ina"
]
# Names become folders and words of a stage's command line.
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
Share = Annotated[float, Field(ge=0, lt=1)]


def language_of(column: str) -> Language:
    return "en" if column.endswith("_eng") else "id"


def other_language(language: Language) -> Language:
    return "id" if language == "en" else "en"


def unknown(kind: str, name: object, known: Any) -> str:
    nearest = difflib.get_close_matches(str(name), list(known), n=1)
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(known)}"
    return f"unknown {kind} '{name}'; {hint}"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _name_the_nearest_key(cls, values: Any) -> Any:
        for key in values if isinstance(values, Mapping) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("setting", key, cls.model_fields))
        return values

    def updated(self, changes: Mapping[str, Any]) -> Self:
        return self.model_validate({**self.model_dump(), **changes})


class Pointing(Section):
    translations: PositiveInt  # listed for each token
    free_tokens: Annotated[int, Field(ge=64, multiple_of=64)]


class Architecture(Section):
    width: PositiveInt
    heads: PositiveInt
    feedforward: PositiveInt
    encoder_layers: PositiveInt
    decoder_layers: PositiveInt
    dropout: Share
    norm: Literal["post", "pre"]
    tie_embeddings: bool
    max_source_tokens: Annotated[int, Field(ge=4)]  # both count the start and end marks
    max_target_tokens: Annotated[int, Field(ge=4)]
    pointer: Pointing | None = None

    @model_validator(mode="after")
    def _width_divides(self) -> Self:
        if self.width % self.heads or self.width % 2:
            raise ValueError(f"width {self.width} must be even and divide by heads {self.heads}")
        return self


class Training(Section):
    batch_size: PositiveInt
    batch_tokens: PositiveInt | None
    shuffle_pool: PositiveInt
    optimizer: Literal["adam", "muon"]
    adam_betas: tuple[Share, Share]
    adam_epsilon: PositiveFloat
    learning_rate: PositiveFloat | None  # None: the Transformer's (width * warm-up) ** -0.5
    warmup_steps: PositiveInt
    schedule: Literal["inverse_sqrt", "linear"]
    label_smoothing: Share
    max_steps: PositiveInt
    validate_every: PositiveInt | None  # None: once an epoch
    patience: PositiveInt
    keep: Literal["best", "last"] = "best"
    precision: Literal["auto", "fp32", "bf16"]
    checkpoint_seconds: NonNegativeFloat


class Requirements(Section):
    gpu: bool
    disk_gb: NonNegativeFloat


class SyntheticSizes(Section):
    articles: tuple[PositiveInt, PositiveInt, PositiveInt]
    pairs: tuple[PositiveInt, PositiveInt, PositiveInt]


class Data(Section):
    articles: Literal["synthetic", "indosum_dev", "indosum", "custom"]
    synthetic: SyntheticSizes | None
    parallel: list[str]
    sentence_split: tuple[PositiveInt, PositiveInt, PositiveInt]
    seed: NonNegativeInt

    @model_validator(mode="after")
    def _sizes_go_with_synthetic_articles(self) -> Self:
        if (self.articles == "synthetic") != (self.synthetic is not None):
            raise ValueError("'synthetic' gives the sizes if, and only if, articles is synthetic")
        return self


class TrainedTranslator(Section):
    vocabulary_size: PositiveInt
    seed: NonNegativeInt
    architecture: Architecture
    training: Training


class HubModels(Section):
    to_en: str
    to_id: str


class TranslatorSettings(Section):
    backend: Literal["trained", "hub", "folder", "google"]
    trained: TrainedTranslator | None = None
    hub: HubModels | None = None
    folder: str | None = None

    @model_validator(mode="after")
    def _backend_has_its_section(self) -> Self:
        if self.backend != "google" and getattr(self, self.backend) is None:
            raise ValueError(f"backend '{self.backend}' needs a section named '{self.backend}'")
        return self


class Spending(Section):
    cap_usd: NonNegativeFloat | None
    usd_per_million_characters: PositiveFloat = 20


class RoundTrip(Section):
    beam: PositiveInt
    sample: PositiveInt | None
    min_bleu: Share | None


class Tokenizers(Section):
    english: PositiveInt
    indonesian: PositiveInt


class Vectors(Section):
    source: Literal["muse", "trained"]
    dimension: PositiveInt
    epochs: PositiveInt
    seed: NonNegativeInt


class Decoding(Section):
    beam: PositiveInt


class Evaluation(Section):
    resamples: Annotated[int, Field(ge=100)]
    seed: NonNegativeInt


class SelectorSettings(Section):
    width: PositiveInt
    readers: PositiveInt
    epochs: PositiveInt


class Adaptation(Section):
    parallel_pairs: NonNegativeInt
    training: Training


class Shipped(Section):
    beam: PositiveInt
    selector: SelectorSettings
    adaptation: Adaptation | None


class WarmTraining(Section):
    max_source_tokens: Annotated[int, Field(ge=4)]
    max_target_tokens: Annotated[int, Field(ge=4)]
    training: Training


class _Profile(Section):
    requires: Requirements
    data: Data
    translator: TranslatorSettings
    round_trip: RoundTrip
    ringkas: Shipped


class CustomProfile(_Profile):
    """It trains only the shipped system."""

    tokenizers: None
    vectors: None


class Profile(_Profile):
    tokenizers: Tokenizers
    vectors: Vectors
    architecture: Architecture
    training: Training
    decoding: Decoding
    warm_start: WarmTraining | None


def _kind_of_profile(values: Any) -> str:
    try:
        data = values["data"] if isinstance(values, Mapping) else dict(values.data)
        return "own articles" if data["articles"] == "custom" else "study"
    except (AttributeError, KeyError, TypeError):
        return "study"  # whose checks then name the fault


AnyProfile = Annotated[
    Annotated[Profile, Tag("study")] | Annotated[CustomProfile, Tag("own articles")],
    Discriminator(_kind_of_profile),
]


class Corpus(Section):
    path: str
    language: Language
    document: str
    summary: str
    id: str | None
    split: tuple[PositiveInt, PositiveInt, NonNegativeInt, PositiveInt]


class Variant(Section):
    """A model to train: what it reads and writes, and where it departs from the profile."""

    data: Literal["articles", "sentences"]
    vocabulary: Literal["articles", "sentences", "aligned"]
    source: Column
    target: Column
    second_target: Column | None = None
    truncation: Truncation = "head"
    architecture: dict[str, Any] = {}
    training: dict[str, Any] = {}

    @property
    def targets(self) -> list[Column]:
        return [self.target, self.second_target] if self.second_target else [self.target]

    @model_validator(mode="after")
    def _columns_exist(self) -> Self:
        for column in (self.source, *self.targets):
            if column.startswith("sentence") != (self.data == "sentences"):
                raise ValueError(f"data '{self.data}' has no column '{column}'")
        return self


class Pipeline(Section):
    first: Name
    then: Name


class WarmStart(Section):
    second_target: Literal["summary_eng"] | None


class Claim(Section):
    statement: str
    pairs: Annotated[list[tuple[Name, Name]], Field(min_length=1)]  # (claimed better, worse)


class Flow(Section):
    gpus: list[NonNegativeInt] | None  # None: all that PyTorch sees
    jobs_per_gpu: PositiveInt
    threads: PositiveInt | None  # None: one, or every core for a stage that has to run alone
    retries: NonNegativeInt


class Settings(Section):
    profile: Name
    seeds: Annotated[list[NonNegativeInt], Field(min_length=1)]
    models: dict[Name, Variant]
    pipelines: dict[Name, Pipeline]
    warm_starts: dict[Name, WarmStart]
    claims: dict[Name, Claim]
    corpus: Corpus
    evaluation: Evaluation
    spending: Spending
    flow: Flow
    profiles: dict[Name, AnyProfile]

    @property
    def active(self) -> Profile | CustomProfile:
        return self.profiles[self.profile]

    @property
    def study(self) -> Profile:
        """The active profile, for the stages that only the paper's study has."""
        assert isinstance(self.active, Profile)
        return self.active

    @property
    def systems(self) -> list[str]:
        """Every row of the report."""
        return [*SHIPPED, *self.warm_starts, *self.pipelines, *self.models, *BASELINES]

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.profile not in self.profiles:
            raise ValueError(unknown("profile", self.profile, self.profiles))
        if len(set(self.seeds)) < len(self.seeds):
            raise ValueError("seeds must differ")
        if isinstance(self.active, CustomProfile) and any(
            getattr(self, s) for s in _STUDY_SECTIONS
        ):
            raise ValueError(f"set this profile with `ringkas profile {self.profile}`")
        names = [*self.systems, "translator"]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the name '{twice[0]}' is already taken")
        for name, variant in self.models.items():
            self._check_variant(name, variant)
        for name, pipeline in self.pipelines.items():
            self._check_pipeline(name, pipeline)
        for name, claim in self.claims.items():
            for system in (system for pair in claim.pairs for system in pair):
                if system not in names:
                    raise ValueError(f"claims.{name}: {unknown('system', system, names)}")
        return self

    def _check_variant(self, name: str, variant: Variant) -> None:
        try:
            width = self.study.architecture.updated(variant.architecture).width
            self.study.training.updated(variant.training)
        except ValidationError as error:
            raise ValueError(f"models.{name}: {describe(error)}") from None
        dimension = self.study.vectors.dimension
        if variant.vocabulary == "aligned" and width != dimension:
            raise ValueError(f"models.{name}: width is {width}, but vectors.dimension {dimension}")

    def _check_pipeline(self, name: str, pipeline: Pipeline) -> None:
        for step in (pipeline.first, pipeline.then):
            if step not in self.models:
                raise ValueError(f"pipelines.{name}: {unknown('model', step, self.models)}")
        first, then = self.models[pipeline.first], self.models[pipeline.then]
        path = [language_of(c) for c in (first.source, first.target, then.source, then.target)]
        if path not in (["en", "en", "en", "id"], ["en", "id", "id", "id"]):
            raise ValueError(f"pipelines.{name}: the steps must lead from English to Indonesian")


def describe(error: ValidationError) -> str:
    faults = (
        (
            re.sub(r"\.(study|own articles)\b", "", ".".join(map(str, fault["loc"]))),
            fault["msg"].removeprefix("Value error, "),
        )
        for fault in error.errors()
    )
    return "; ".join(f"{place}: {message}" if place else message for place, message in faults)


def _read(text: str, path: Path) -> dict[str, Any]:
    # DVC's own parser, so both read the same values. Machines that only train do not need it.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        values = YAML(typ="safe").load(text)
    except YAMLError as error:
        raise RingkasError(f"{path}: {error}") from None
    if not isinstance(values, dict):
        raise RingkasError(f"{path} holds no settings")
    return values


def _parse(text: str, path: Path) -> Settings:
    values = _read(text, path)
    aside = [values.pop(key) for key in list(values) if str(key).startswith(_ASIDE)]
    try:
        settings = Settings.model_validate(values)
    except ValidationError as error:
        raise RingkasError(f"{path}: {describe(error)}") from None
    if aside and isinstance(settings.active, Profile):
        raise RingkasError(f"{path}: set this profile with `ringkas profile {settings.profile}`")
    return settings


def _switched(text: str, profile: str, path: Path) -> str:
    """Line by line, so that comments and layout survive."""
    text = re.sub(r"(?m)^(\ufeff?profile:\s*)\S+", lambda line: line[1] + profile, text)
    sections = "|".join(_STUDY_SECTIONS)
    text = re.sub(rf"(?m)^({sections}): {{}}.*\n{_ASIDE}\1:", r"\1:", text)
    if _kind_of_profile((_read(text, path).get("profiles") or {}).get(profile)) == "study":
        return text
    ending = "\r\n" if "\r\n" in text else "\n"
    return re.sub(
        rf"(?m)^({sections}):",
        rf"\1: {{}}  # until another profile is set{ending}{_ASIDE}\1:",
        text,
    )


def _text(path: Path) -> str:
    if not path.is_file():
        raise RingkasError(f"no {path} here; run this from the project's folder")
    read_lines(path)  # which names the line if it is not UTF-8
    return path.read_bytes().decode()


def load_settings(path: Path = PARAMS, profile: str | None = None) -> Settings:
    return _parse(_switched(_text(path), profile, path) if profile else _text(path), path)


def set_profile(profile: str, path: Path = PARAMS) -> None:
    text = _switched(_text(path), profile, path)
    _parse(text, path)
    write_text(path, text)
