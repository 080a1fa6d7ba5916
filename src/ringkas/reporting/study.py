"""Everything that one profile measured, as the tables and figures need it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ringkas.common.files import Row, read_json
from ringkas.common.workspace import Workspace
from ringkas.config import BASELINES, Settings
from ringkas.evaluation.bootstrap import Estimate
from ringkas.evaluation.claims import Values
from ringkas.reporting import published

_TRANSLATOR_ROWS = {
    "document": "RoundTrip_document",
    "summary": "RoundTrip_summary",
    "to_en": "Translator_to_en",
    "to_id": "Translator_to_id",
}


@dataclass
class Study:
    settings: Settings

    def __post_init__(self) -> None:
        workspace, models = Workspace(self.settings.profile), self.settings.models
        self.synthetic = self.settings.active.data.articles == "synthetic"
        self.results: dict[str, Row] = {
            name: read_json(workspace.evaluation(name) / "result.json")
            for name in [*self.settings.pipelines, *models, *BASELINES]
        }
        self.trainings: dict[str, list[Row]] = {
            name: read_json(workspace.training(name) / "training.json")["seeds"]
            for name in [*models, "translator"]
        }
        self.audit: Row = read_json(workspace.evaluation("translator") / "result.json")
        self.leakage: Row = read_json(workspace.artifacts / "prepared/leakage.json")
        self.vectors: Row = read_json(workspace.artifacts / "vocabularies/vectors.json")

    def named(self, *kinds: str) -> list[str]:
        return [name for name, result in self.results.items() if result["kind"] in kinds]

    @property
    def cross_lingual(self) -> list[str]:
        return self.named("pipeline", "end-to-end", "baseline")

    @cached_property
    def scores(self) -> dict[str, dict[str, Estimate]]:
        rows = {name: result["scores"] for name, result in self.results.items()}
        for key, estimate in self.audit["scores"].items():
            group, _, metric = key.rpartition("_")
            rows.setdefault(_TRANSLATOR_ROWS[group], {})[metric] = estimate
        return rows

    @cached_property
    def rouge2(self) -> Values:
        scored = {name: r["values"] for name, r in self.results.items() if "values" in r}
        return {name: np.array(values["rouge2"]) for name, values in scored.items()}

    def published(self, system: str, metric: str) -> float | None:
        """Never beside scores on synthetic text."""
        return None if self.synthetic else published.SCORES.get(system, {}).get(metric)

    def label(self, system: str) -> str:
        """Marked with a dagger where the aligned vectors are not MUSE's."""
        variant = self.settings.models.get(system)
        home_made = variant and variant.vocabulary == "aligned" and self.vectors["source"] != "muse"
        return f"{system} †" if home_made else system

    @property
    def title(self) -> str:
        return f"{self.settings.profile} profile" + (", synthetic data" if self.synthetic else "")
