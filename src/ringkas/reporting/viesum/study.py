"""Everything that one VieSum profile measured, corpus by corpus."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ringkas.common.files import Row, read_json
from ringkas.common.workspace import viesum_workspace
from ringkas.config import Settings
from ringkas.config.viesum import BASELINES, FineTuned
from ringkas.corpora.credits import credit
from ringkas.evaluation.claims import Evidence, Values
from ringkas.evaluation.reading import Reading, reading_fault
from ringkas.evaluation.viesum import ASCII
from ringkas.reporting.viesum import published

_ELSEWHERE = "not in this profile"


@dataclass
class CorpusStudy:
    settings: Settings
    corpus: str

    def __post_init__(self) -> None:
        profile, corpus = self.settings.viesum.active, self.corpus
        workspace = viesum_workspace(self.settings.viesum.profile)
        included = corpus in profile.corpora
        self.title, self.synthetic = credit(corpus).title, corpus == "synthetic"
        self.systems = [*dict.fromkeys([*published.SYSTEMS, *profile.systems, *BASELINES])]
        results = {
            name: read_json(workspace.evaluation(f"{corpus}/{name}") / "result.json")
            if included and name in (*profile.systems, *BASELINES)
            else {"reason": _ELSEWHERE}
            for name in self.systems
        }
        self.results: dict[str, Row] = {n: r for n, r in results.items() if "scores" in r}
        self.not_run = {name: r["reason"] for name, r in results.items() if "scores" not in r}
        self.trainings: dict[str, Row] = {
            name: read_json(workspace.training(f"{corpus}/{name}") / "training.json")
            for name, result in self.results.items()
            if "model" in result
        }
        self.stand_ins = {
            name: system.stand_in.instead_of
            for name, system in profile.systems.items()
            if isinstance(system, FineTuned) and system.stand_in
        }
        path = workspace.artifacts / "statistics" / f"{corpus}.json"
        self.statistics: Row = read_json(path) if included else {"missing": _ELSEWHERE}

    def row_name(self, system: str) -> str:
        """In `scores.csv`, which holds both corpora."""
        return f"{system}_wikilingua" if self.corpus == "wikilingua" else system

    def published(self, system: str) -> dict[str, float]:
        """Under the names of the metrics that they can be set beside."""
        scores = published.SCORES.get(self.corpus, {}).get(system, ())
        return {name + ASCII: value for name, value in zip(published.METRICS, scores, strict=False)}

    def paired(self, systems: Iterable[str], metric: str) -> Values:
        """On the articles that all were scored on: a subset is always the start of the split."""
        values = {s: np.array(self.results[s]["values"][metric]) for s in systems}
        shared = min((own.shape[1] for own in values.values()), default=0)
        return {system: own[:, :shared] for system, own in values.items()}

    def readings(self, metric: str) -> dict[str, Reading]:
        return {system: self.results[system]["reading"][metric] for system in self.trainings}

    def evidence(self, systems: Iterable[str], metric: str) -> Evidence:
        values = self.paired(filter(self.results.__contains__, systems), metric)
        faults = {system: reading_fault(found) for system, found in self.readings(metric).items()}
        return Evidence(values, faults, self.settings.evaluation)
