"""A profile of the first paper's study: its systems, their training, and the paper's claims."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, model_validator

from ringkas.config.base import Name, Section, describe
from ringkas.config.cross_lingual import (
    CROSS_LINGUAL,
    SHIPPED,
    TRANSLATOR,
    Column,
    CrossLingualProfile,
    language_of,
)
from ringkas.config.learning import Architecture, ArticleTraining, Decoding, Training, Truncation
from ringkas.config.profile import Claim, System, Task, check_claim, check_names


class Tokenizers(Section):
    english: PositiveInt
    indonesian: PositiveInt
    joint: bool = False  # one vocabulary for both languages, as large as the two together


class Vectors(Section):
    source: Literal["muse", "trained"]
    dimension: PositiveInt
    seed: NonNegativeInt


class WarmTraining(Section):
    max_source_tokens: Annotated[int, Field(ge=4)]
    max_target_tokens: Annotated[int, Field(ge=4)]
    training: Training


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

    @property
    def task(self) -> Task:
        columns = (self.source, self.target)
        return Task(
            f"corpus/{self.data}", *columns, language_of(self.source), language_of(self.target)
        )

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


class StudyProfile(CrossLingualProfile):
    models: dict[Name, Variant]
    variants: dict[Name, CodedVariant]
    pipelines: dict[Name, Pipeline]
    warm_starts: dict[Name, WarmStart]
    claims: dict[Name, Claim]
    tokenizers: Tokenizers
    vectors: Vectors
    architecture: Architecture
    training: ArticleTraining
    sentence_training: dict[str, Any]  # where models of sentences depart from `training`
    decoding: Decoding
    warm_start: WarmTraining | None

    @property
    def _rows(self) -> list[str]:
        papers = [*self.warm_starts, *self.pipelines, *self.models, *self.variants]
        return [*SHIPPED, *papers, *super()._rows[len(SHIPPED) :]]

    def _system(self, row: str) -> System:
        if variant := self.variant(row):
            end_to_end = variant.task == CROSS_LINGUAL
            return System("end-to-end" if end_to_end else "part", variant.task, self.decoding.beam)
        if row in self.warm_starts:
            return System("warm start", CROSS_LINGUAL, self.decoding.beam)
        if row in self.pipelines:
            return System("pipeline", CROSS_LINGUAL, self.decoding.beam, spending=self.spending)
        return super()._system(row)

    def variant(self, row: str) -> Variant | None:
        return self.models.get(row) or self.variants.get(row)

    def training_of(self, model: Variant) -> ArticleTraining:
        if model.data == "articles":
            return self.training.updated(model.training)
        return self.training.updated(self.sentence_training | model.training | {"practice": None})

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for name, variant in (self.models | self.variants).items():
            self._check_variant(name, variant)
        for name, pipeline in self.pipelines.items():
            self._check_pipeline(name, pipeline)
        for key, claim in self.claims.items():
            check_claim(key, claim, (row for row in self.rows if row != TRANSLATOR))
        return self

    def _check_variant(self, name: str, variant: Variant) -> None:
        try:
            width = self.architecture.updated(variant.architecture).width
            self.training_of(variant)
        except ValidationError as error:
            raise ValueError(f"models.{name}: {describe(error)}") from None
        if variant.vocabulary == "aligned" and width != (dimension := self.vectors.dimension):
            raise ValueError(f"models.{name}: width is {width}, but vectors.dimension {dimension}")

    def _check_pipeline(self, name: str, pipeline: Pipeline) -> None:
        steps = (pipeline.first, pipeline.then)
        check_names(f"pipelines.{name}", "model", steps, [*self.models, TRANSLATOR])
        tasks = [self.system(step).task for step in steps]
        path = [language for task in tasks for language in (task.reads, task.writes)]
        if path not in (["en", "en", "en", "id"], ["en", "id", "id", "id"]):
            raise ValueError(f"pipelines.{name}: the steps must lead from English to Indonesian")
