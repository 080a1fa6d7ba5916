"""Everything that one profile measured on one corpus, as the tables and figures need it."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from ringkas.config.profile import Claim, HubSummarizer, Profile
from ringkas.evaluation.bootstrap import Estimate, Scores
from ringkas.evaluation.claims import Evidence, Finding, Pairs, Values, difference
from ringkas.evaluation.reading import Reading, reading_fault
from ringkas.evaluation.results import Result
from ringkas.training.record import SeedRun, TrainingRecord

BOUNDS = {
    "Unrelated": "A floor: another article's summary.",
    "Blind": "A floor: one fixed text of common word pairs, which reads nothing.",
    "Oracle": "A ceiling: sentences of the original, chosen with the reference in view.",
}


class Study:
    """Each paper's subclass adds its own facts."""

    published: Mapping[str, Mapping[str, float]] = {}  # each system's scores in the paper
    in_paper: Collection[str] = ()  # the systems of its main table

    def __init__(self, profile: Profile, corpus: str = "") -> None:
        self.profile, self.synthetic, workspace = profile, profile.synthetic, profile.workspace
        self.title = f"{profile.profile} profile" + (", synthetic data" if self.synthetic else "")
        paths = map(PurePosixPath, profile.rows)
        self.rows = {path.name: str(path) for path in paths if path.parent.name == corpus}
        results = {name: Result.read(workspace.evaluation(row)) for name, row in self.rows.items()}
        self.results = {name: result for name, result in results.items() if not result.not_run}
        self.not_run = {name: result.not_run for name, result in results.items() if result.not_run}
        self.trainings = {
            name: TrainingRecord.read(workspace.training(self.rows[name]))
            for name, result in self.results.items()
            if result.model
        }

    def named(self, *kinds: str) -> list[str]:
        return [name for name, result in self.results.items() if result.kind in kinds]

    @property
    def rivals(self) -> list[str]:
        """The systems that do the study's own task."""
        return self.named("shipped", "warm start", "pipeline", "end-to-end", "external", "baseline")

    def ranked(self, metric: str = "rouge2") -> list[str]:
        return sorted(self.rivals, key=lambda system: -self.scores[system][metric]["value"])

    def describe(self, system: str) -> str:
        """One line that says what it is."""
        external = self.profile.external[self.rows[system]]
        if isinstance(external, HubSummarizer):
            text = f"{external.model}, as it comes"
            if external.writes != self.profile.system(self.rows[system]).task.writes:
                text += ", and then the round trip's translator"
        else:
            text = "Predictions from a file"
        subset = external.test_articles
        return f"{text}, on the first {subset:,} test articles." if subset else f"{text}."

    def label(self, system: str) -> str:
        """Its name in tables and figures."""
        return system

    def key(self, system: str) -> str:
        """Its name in `scores.csv`."""
        return system

    @cached_property
    def scores(self) -> dict[str, Scores]:
        return {name: result.scores for name, result in self.results.items()}

    @property
    def curves(self) -> dict[str, list[SeedRun]]:
        return {name: record.seeds for name, record in self.trainings.items() if record.seeds}

    def paired(self, systems: Iterable[str], metric: str) -> Values:
        """On the articles that all were scored on: a subset is always the start of the split."""
        values = {s: np.array(self.results[s].values[metric]) for s in systems if s in self.results}
        shared = min((each.shape[1] for each in values.values()), default=0)
        return {system: each[:, :shared] for system, each in values.items()}

    def lead(self, system: str, other: str, metric: str = "rouge2") -> Estimate:
        pair = (system, other)
        return difference(self.paired(pair, metric), [pair], self.profile.evaluation)

    def readings(self, metric: str = "rouge2") -> dict[str, Reading]:
        return {name: r.reading[metric] for name, r in self.results.items() if r.reading}

    def faults(self, metric: str) -> dict[str, str | None]:
        """Why a system cannot stand in a claim."""
        return {name: reading_fault(reading) for name, reading in self.readings(metric).items()}

    def judge(self, claim: Claim, metric: str = "rouge2", pairs: Pairs = ()) -> Finding:
        """On the whole claim, or on some of its `pairs`."""
        pairs = pairs or claim.comparisons
        values = self.paired((system for pair in pairs for system in pair), metric)
        evidence = Evidence(values, self.faults(metric), self.profile.evaluation)
        return evidence.judge(pairs, claim.every_pair, claim.at_most)
