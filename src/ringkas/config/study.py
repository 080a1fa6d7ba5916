"""The settings of the English-to-Indonesian study, and of the user's own articles."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Discriminator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    Tag,
    model_validator,
)

from ringkas.config.base import Language, Name, Requirements, Section, Share
from ringkas.config.learning import (
    Architecture,
    ArticleTraining,
    Decoding,
    SelectorSettings,
    Training,
    Truncation,
)

BASELINES = ("Unrelated", "Blind", "Lead", "Oracle")
SHIPPED = ("Ringkas", "Ringkas_id")
TRANSLATOR = "translator"  # the round trip's, which a pipeline may name as a step

Column = Literal[
    "document_eng", "document_ina", "summary_eng", "summary_ina", "sentence_eng", "sentence_ina"
]


def language_of(column: str) -> Language:
    return "en" if column.endswith("_eng") else "id"


def other_language(language: Language) -> Language:
    return "id" if language == "en" else "en"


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
    joint: bool = False  # one vocabulary for both languages, as large as the two together


class Vectors(Section):
    source: Literal["muse", "trained"]
    dimension: PositiveInt
    seed: NonNegativeInt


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
    training: ArticleTraining
    sentence_training: dict[str, Any] = {}  # where models of sentences depart from `training`
    decoding: Decoding
    warm_start: WarmTraining | None

    def training_of(self, model: "Variant") -> ArticleTraining:
        if model.data == "articles":
            return self.training.updated(model.training)
        return self.training.updated(self.sentence_training | model.training | {"practice": None})


def kind_of_profile(values: Any) -> str:
    try:
        data = values["data"] if isinstance(values, Mapping) else dict(values.data)
        return "<custom>" if data["articles"] == "custom" else "<study>"
    except (AttributeError, KeyError, TypeError):
        return "<study>"  # whose checks then name the fault


AnyProfile = Annotated[
    Annotated[Profile, Tag("<study>")] | Annotated[CustomProfile, Tag("<custom>")],
    Discriminator(kind_of_profile),
]


class Corpus(Section):
    path: str
    language: Literal["en", "id"]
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


class CodedVariant(Variant):
    module: Annotated[str, Field(pattern=r"^variants/\w+\.py$")]


class Pipeline(Section):
    first: Name
    then: Name


class WarmStart(Section):
    second_target: Literal["summary_eng"] | None


class Claim(Section):
    statement: str
    pairs: Annotated[list[tuple[Name, Name]], Field(min_length=1)]  # (claimed better, worse)
