"""A profile of the second study, which reproduces VieSum."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, PositiveInt, Tag, model_validator

from ringkas.common.workspace import Workspace
from ringkas.config.base import Name, Section
from ringkas.config.learning import Architecture, SelectorSettings, Training
from ringkas.config.pretrained import FineTuned, Sampled
from ringkas.config.profile import Claim, Profile, System, Task, check_claim, check_names

CorpusName = Literal["vietnews", "wikilingua", "synthetic"]
PAPER_SYSTEMS = "RND2RND PhoBERT2RND ViBERT2ViBERT PhoBERT2PhoBERT mBERT mBART mT5".split()
LEADS = ("Lead", "Lead_45_syllables", "Lead_1", "Lead_2")
BASELINES = ("Unrelated", "Blind", "Blind_ascii", *LEADS, "Oracle")


class FromScratch(Sampled):
    vocabulary_size: PositiveInt
    architecture: Architecture
    training: Training


class Extractive(Sampled):
    selector: SelectorSettings
    beam: PositiveInt
    writer: FromScratch | None


def _kind_of_system(values: Any) -> str:
    keys = values if isinstance(values, Mapping) else getattr(values, "__dict__", ())
    return "<extract>" if "selector" in keys else "<scratch>" if "architecture" in keys else "<hub>"


Learner = Annotated[
    Annotated[FromScratch, Tag("<scratch>")]
    | Annotated[FineTuned, Tag("<hub>")]
    | Annotated[Extractive, Tag("<extract>")],
    Discriminator(_kind_of_system),
]


class Testing(Section):
    beam: PositiveInt
    articles: dict[Name, PositiveInt]  # for the systems that are not scored on all


class CorpusClaim(Claim):
    corpora: list[CorpusName]


class VieSumProfile(Profile):
    """A row, a model or a result is named `<corpus>/<system>`."""

    corpora: Annotated[list[CorpusName], Field(min_length=1)]
    systems: dict[Name, Learner]
    test: Testing
    claims: dict[Name, CorpusClaim]

    @property
    def workspace(self) -> Workspace:
        return Workspace(f"viesum/{self.profile}")

    @property
    def synthetic(self) -> bool:
        return "synthetic" in self.corpora

    @property
    def _rows(self) -> list[str]:
        return [f"{corpus}/{s}" for corpus in self.corpora for s in (*self.systems, *BASELINES)]

    def _system(self, row: str) -> System:
        corpus, _, name = row.partition("/")
        task = Task(f"corpus/{corpus}", "document", "summary", "vi", "vi", "both tokenizers")
        if name in BASELINES:
            return System("baseline", task)
        articles = self.test.articles.get(name)
        if isinstance(learner := self.systems[name], Extractive):
            return System("shipped", task, learner.beam, articles)
        return System("end-to-end", task, self.test.beam, articles)

    @model_validator(mode="after")
    def _names_are_honest(self) -> Self:
        if self.synthetic and len(self.corpora) > 1:
            raise ValueError("the synthetic corpus cannot share a report with another")
        for name, system in self.systems.items():
            stand_in = system.stand_in if isinstance(system, FineTuned) else None
            if name in self.corpora or (stand_in and stand_in.instead_of == name):
                raise ValueError(f"the name '{name}' is already taken")
        check_names("test.articles", "system", self.test.articles, self.systems)
        for key, claim in self.claims.items():
            check_claim(
                key, claim, [*self.systems, *PAPER_SYSTEMS, *self.predictions, *self.hub_systems]
            )
        return self
