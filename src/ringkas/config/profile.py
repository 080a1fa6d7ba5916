"""What every profile has, whichever graph it runs."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator, model_validator

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import Workspace
from ringkas.config.base import Evaluation, Language, Name, Requirements, Section, Share, unknown
from ringkas.config.translation import Spending

Kind = Literal[
    "shipped",
    "monolingual",
    "warm start",
    "pipeline",
    "end-to-end",
    "part",
    "translator",
    "baseline",
    "external",
]


def row_of(corpus: str, system: str) -> str:
    return f"{corpus}/{system}" if corpus else system


class Task(NamedTuple):
    corpus: str  # its folder among the profile's artifacts
    source: str  # the column to read
    target: str  # the column to write
    reads: Language
    writes: Language
    scoring: Literal["cleaned", "as written", "both tokenizers"] = "cleaned"


@dataclass(frozen=True)
class System:
    """How one row of a report is measured."""

    kind: Kind
    task: Task
    beam: int | None = None
    test_articles: int | None = None  # None: all
    model_of: str | None = None  # the row whose model it uses, if not its own
    as_lead: bool = False  # with that model's best lead in place of its selector
    spending: Spending | None = None  # if it may translate through a paid service


class Claim(Section):
    statement: str
    # The system said to be better, then the other. A list stands for each of its systems.
    pairs: Annotated[list[tuple[Name | list[Name], Name | list[Name]]], Field(min_length=1)]
    every_pair: bool = False  # each must bear it out, and not only their mean
    at_most: Share | None = None  # the claim is then that the lead is no greater than this

    @property
    def comparisons(self) -> list[tuple[str, str]]:
        sides = ([[s] if isinstance(s, str) else s for s in pair] for pair in self.pairs)
        return [pair for better, worse in sides for pair in product(better, worse)]


class External(Section):
    """Someone else's system."""

    corpus: str = ""  # which of them, in a profile that has several
    test_articles: PositiveInt | None = None  # the first so many; None: all


class PredictionsFile(External):
    file: str  # from the project's top

    @field_validator("file")
    @classmethod
    def _is_relative(cls, file: str) -> str:
        if Path(file).is_absolute():
            raise ValueError("give its path from the project's top, or DVC cannot watch it")
        return file


class HubSummarizer(External):
    model: str  # a name on the hub, or a key of `folders`
    writes: Language


def check_names(place: str, kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    choices = list(known)
    for name in names:
        if name not in choices:
            raise ValueError(f"{place}: {unknown(kind, name, choices)}")


def check_claim(key: str, claim: Claim, systems: Iterable[str]) -> None:
    check_names(f"claims.{key}", "system", chain(*claim.comparisons), systems)


class Profile(Section):
    profile: Name
    graph: str
    root: str  # the way from this file to the project's top, for DVC
    requires: Requirements
    seeds: Annotated[list[NonNegativeInt], Field(min_length=1)]
    evaluation: Evaluation
    folders: dict[Name, str]  # the models on disk, which DVC watches
    predictions: dict[Name, PredictionsFile] = {}
    hub_systems: dict[Name, HubSummarizer] = {}
    processes: dict[str, PositiveInt] = {}  # for the `train@` stages that use several GPUs

    @property
    def name(self) -> str:
        """Of its folder."""
        return self.workspace.profile.replace("/", "-")

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.profile)

    @property
    @abstractmethod
    def synthetic(self) -> bool: ...

    @property
    @abstractmethod
    def _rows(self) -> list[str]: ...

    @abstractmethod
    def _system(self, row: str) -> System: ...

    @property
    def external(self) -> dict[str, External]:
        both = (*self.predictions.items(), *self.hub_systems.items())
        return {row_of(system.corpus, name): system for name, system in both}

    @property
    def rows(self) -> list[str]:
        """The name of every result, in the report's order."""
        return [*self._rows, *self.external]

    def system(self, row: str) -> System:
        if external := self.external.get(row):
            task = self._system(row_of(external.corpus, "Lead")).task
            return System("external", task, test_articles=external.test_articles)
        return self._system(row)

    def processes_of(self, stage: str) -> int:
        return self.processes.get(stage.rpartition(":")[2], 1)

    def locate(self, model: str) -> str:
        """A key of `folders` gives its path, and a name on the hub stays as it is."""
        if model not in self.folders and Path(model).exists():
            raise RingkasError(
                f"{model} is a folder. So that DVC sees when its files change, list it as "
                f"`folders: {{mine: {model}}}`, and write `mine` in its place."
            )
        return self.folders.get(model, model)

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        if len(set(self.seeds)) < len(self.seeds):
            raise ValueError("seeds must differ")
        corpora = {row.rpartition("/")[0] for row in self._rows}
        check_names(
            "an external system", "corpus", (e.corpus for e in self.external.values()), corpora
        )
        names = [*self.rows, *self.predictions.keys() & self.hub_systems.keys()]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the name '{twice[0]}' is already taken")
        stages = (f"train@{row.replace('/', '-')}" for row in self.rows)
        check_names("processes", "stage", self.processes, stages)
        return self
