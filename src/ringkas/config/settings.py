"""All of `params.yaml`, and the checks across its sections."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, ValidationError, model_validator

from ringkas.config.base import Evaluation, Name, Section, describe, unknown
from ringkas.config.operations import Flow, Retraining
from ringkas.config.study import (
    BASELINES,
    SHIPPED,
    TRANSLATOR,
    AnyProfile,
    Claim,
    CodedVariant,
    Corpus,
    CustomProfile,
    Pipeline,
    Profile,
    Spending,
    Variant,
    WarmStart,
    language_of,
)
from ringkas.config.viesum import FineTuned, VieSum

PipelineName = Literal["main", "viesum"]
STUDY_SECTIONS = ("models", "variants", "pipelines", "warm_starts", "claims")


class Settings(Section):
    profile: Name
    seeds: Annotated[list[NonNegativeInt], Field(min_length=1)]
    models: dict[Name, Variant]
    variants: dict[Name, CodedVariant]
    pipelines: dict[Name, Pipeline]
    warm_starts: dict[Name, WarmStart]
    claims: dict[Name, Claim]
    corpus: Corpus
    evaluation: Evaluation
    spending: Spending
    flow: Flow
    retraining: Retraining = Retraining()
    local_models: dict[PipelineName, str | None]
    profiles: dict[Name, AnyProfile]
    viesum: VieSum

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
        return [
            *SHIPPED,
            *self.warm_starts,
            *self.pipelines,
            *self.models,
            *self.variants,
            *BASELINES,
        ]

    def fetched_models(self, pipeline: PipelineName) -> list[str]:
        """Names on the hub, or folders."""
        if pipeline == "viesum":
            systems = self.viesum.active.systems.values()
            return [s.pretrained for s in systems if isinstance(s, FineTuned) and s.pretrained]
        translator = self.active.translator
        if translator.backend == "hub" and translator.hub:
            return [name for _, name in translator.hub]
        return [translator.folder] if translator.backend == "folder" and translator.folder else []

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.profile not in self.profiles:
            raise ValueError(unknown("profile", self.profile, self.profiles))
        if "viesum" in self.profiles:
            raise ValueError("profiles: the name 'viesum' is already taken")
        if len(set(self.seeds)) < len(self.seeds):
            raise ValueError("seeds must differ")
        if isinstance(self.active, CustomProfile) and any(getattr(self, s) for s in STUDY_SECTIONS):
            raise ValueError(f"set this profile with `ringkas profile {self.profile}`")
        names = [*self.systems, TRANSLATOR]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the name '{twice[0]}' is already taken")
        for name, variant in (self.models | self.variants).items():
            self._check_variant(name, variant)
        for name, pipeline in self.pipelines.items():
            self._check_pipeline(name, pipeline)
        for name, claim in self.claims.items():
            for system in (system for pair in claim.pairs for system in pair):
                if system not in self.systems:
                    raise ValueError(f"claims.{name}: {unknown('system', system, self.systems)}")
        vietnamese = (name for own in self.viesum.profiles.values() for name in own.results)
        trained = [*self.models, *vietnamese]
        stages = [f"train@{name.replace('/', '-')}" for name in trained]
        for stage in self.flow.processes if self.models else ():
            if stage not in stages:
                raise ValueError(f"flow.processes: {unknown('stage', stage, stages)}")
        return self

    def _check_variant(self, name: str, variant: Variant) -> None:
        try:
            width = self.study.architecture.updated(variant.architecture).width
            self.study.training_of(variant)
        except ValidationError as error:
            raise ValueError(f"models.{name}: {describe(error)}") from None
        dimension = self.study.vectors.dimension
        if variant.vocabulary == "aligned" and width != dimension:
            raise ValueError(f"models.{name}: width is {width}, but vectors.dimension {dimension}")

    def _check_pipeline(self, name: str, pipeline: Pipeline) -> None:
        directions = {
            step: (language_of(model.source), language_of(model.target))
            for step, model in self.models.items()
        } | {TRANSLATOR: ("en", "id")}
        for step in (pipeline.first, pipeline.then):
            if step not in directions:
                raise ValueError(f"pipelines.{name}: {unknown('model', step, directions)}")
        path = [*directions[pipeline.first], *directions[pipeline.then]]
        if path not in (["en", "en", "en", "id"], ["en", "id", "id", "id"]):
            raise ValueError(f"pipelines.{name}: the steps must lead from English to Indonesian")
