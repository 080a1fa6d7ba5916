"""The settings of the second pipeline, which reproduces VieSum."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, PositiveInt, Tag, model_validator

from ringkas.config.base import Name, Requirements, Section, Share, unknown
from ringkas.config.learning import Architecture, PairSettings, Training

CorpusName = Literal["vietnews", "wikilingua", "synthetic"]
Family = Literal["bert", "roberta", "mbart", "mt5"]
LEADS = ("Lead", "Lead_45_syllables", "Lead_1", "Lead_2")
BASELINES = ("Unrelated", "Blind", "Blind_ascii", *LEADS, "Oracle")


class _Learner(Section):
    train_articles: PositiveInt | None = None  # None: all
    validation_articles: PositiveInt | None = None


class FromScratch(_Learner):
    vocabulary_size: PositiveInt
    architecture: Architecture
    training: Training


class StandIn(Section):
    """Tiny, with random weights, and with a vocabulary made from the corpus."""

    family: Family
    instead_of: Name


class FineTuned(_Learner):
    pretrained: str | None = None  # a name on the hub, or a folder
    stand_in: StandIn | None = None
    decoder: Literal["pretrained", "random"] = "pretrained"
    segmented: bool | None = None  # None: if its tokenizer is PhoBERT's
    max_source_tokens: Annotated[int, Field(ge=8)]  # or the model's own limit, if that is lower
    max_target_tokens: Annotated[int, Field(ge=8)]
    gradient_checkpointing: bool = False
    training: Training

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if (self.pretrained is None) == (self.stand_in is None):
            raise ValueError("give either 'pretrained' or 'stand_in'")
        return self


class Choosing(_Learner):
    selector: PairSettings
    beam: PositiveInt
    writer: FromScratch | None


def _kind_of_system(values: Any) -> str:
    keys = values if isinstance(values, Mapping) else getattr(values, "__dict__", ())
    return (
        "<choosing>" if "selector" in keys else "<scratch>" if "architecture" in keys else "<hub>"
    )


System = Annotated[
    Annotated[FromScratch, Tag("<scratch>")]
    | Annotated[FineTuned, Tag("<hub>")]
    | Annotated[Choosing, Tag("<choosing>")],
    Discriminator(_kind_of_system),
]


class Testing(Section):
    beam: PositiveInt
    articles: dict[Name, PositiveInt]  # for the systems that are not scored on all


class Matrix(Section):
    """What DVC makes stages from: it cannot look a profile up by its name."""

    corpora: list[CorpusName]
    systems: list[Name]


class VieSumProfile(Section):
    requires: Requirements
    corpora: Annotated[list[CorpusName], Field(min_length=1)]
    systems: dict[Name, System]
    test: Testing

    @property
    def results(self) -> list[str]:
        return [f"{corpus}/{s}" for corpus in self.corpora for s in (*self.systems, *BASELINES)]

    @property
    def matrix(self) -> Matrix:
        return Matrix(corpora=self.corpora, systems=list(self.systems))

    @model_validator(mode="after")
    def _names_are_honest(self) -> Self:
        if "synthetic" in self.corpora and len(self.corpora) > 1:
            raise ValueError("the synthetic corpus cannot share a report with another")
        for name, system in self.systems.items():
            stand_in = system.stand_in if isinstance(system, FineTuned) else None
            if name in (*BASELINES, *self.corpora) or (stand_in and stand_in.instead_of == name):
                raise ValueError(f"the name '{name}' is already taken")
        for name in self.test.articles:
            if name not in self.systems:
                raise ValueError(f"test.articles: {unknown('system', name, self.systems)}")
        return self


class VieSumClaim(Section):
    statement: str
    corpora: list[CorpusName]
    leaders: Annotated[list[Name], Field(min_length=1)]
    others: Annotated[list[Name], Field(min_length=1)]
    at_most: Share | None = None  # the claim is then that the lead is no greater than this


class VieSum(Section):
    profile: Name
    matrix: Matrix
    claims: dict[Name, VieSumClaim]
    profiles: dict[Name, VieSumProfile]

    @property
    def active(self) -> VieSumProfile:
        return self.profiles[self.profile]

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if self.profile not in self.profiles:
            raise ValueError(unknown("profile", self.profile, self.profiles))
        known = {name: None for profile in self.profiles.values() for name in profile.systems}
        for key, claim in self.claims.items():
            for name in (*claim.leaders, *claim.others):
                if name not in known:
                    raise ValueError(f"claims.{key}: {unknown('system', name, known)}")
        return self
