"""Everything that one profile measured, as the tables and figures need it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ringkas.common.files import Row, read_json
from ringkas.common.workspace import Workspace
from ringkas.config import Settings
from ringkas.config.study import TRANSLATOR
from ringkas.evaluation.bootstrap import Estimate
from ringkas.evaluation.claims import Evidence, Values
from ringkas.evaluation.reading import Reading, reading_fault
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
        workspace = Workspace(self.settings.profile)
        self.synthetic = self.settings.active.data.articles == "synthetic"
        self.custom = self.settings.active.data.articles == "custom"
        results = {
            name: read_json(workspace.evaluation(name) / "result.json")
            for name in self.settings.systems
        }
        self.results: dict[str, Row] = {n: r for n, r in results.items() if "scores" in r}
        self.not_run = {name: r["reason"] for name, r in results.items() if "scores" not in r}
        self.models = [*(name for name, r in results.items() if "model" in r), TRANSLATOR]
        self.trainings: dict[str, list[Row]] = {
            name: read_json(workspace.training(name) / "training.json")["seeds"]
            for name in self.models
        }
        self.checks_untranslated = "without_untranslated" in results["Ringkas"]
        self.audit: Row = read_json(workspace.evaluation(TRANSLATOR) / "result.json")
        self.leakage: Row = read_json(workspace.artifacts / "prepared/leakage.json")
        self.vectors: Row = read_json(workspace.artifacts / "vocabularies/vectors.json")

    def named(self, *kinds: str) -> list[str]:
        return [name for name, result in self.results.items() if result["kind"] in kinds]

    @property
    def cross_lingual(self) -> list[str]:
        return self.named("shipped", "warm start", "pipeline", "end-to-end", "baseline")

    @cached_property
    def scores(self) -> dict[str, dict[str, Estimate]]:
        rows = {name: result["scores"] for name, result in self.results.items()}
        for key, estimate in self.audit["scores"].items():
            group, _, metric = key.rpartition("_")
            rows.setdefault(_TRANSLATOR_ROWS[group], {})[metric] = estimate
        rows["Ringkas_to_id"] = self.results["Ringkas"]["translator"]
        if self.checks_untranslated:
            rows["Ringkas_without_untranslated"] = self.results["Ringkas"]["without_untranslated"]
        return rows

    @cached_property
    def rouge2(self) -> Values:
        scored = {name: r["values"] for name, r in self.results.items() if "values" in r}
        return {name: np.array(values["rouge2"]) for name, values in scored.items()}

    @cached_property
    def readings(self) -> dict[str, Reading]:
        results = self.results | {TRANSLATOR: self.audit}
        return {name: r["reading"]["rouge2"] for name, r in results.items() if "reading" in r}

    @cached_property
    def evidence(self) -> Evidence:
        faults = {name: reading_fault(reading) for name, reading in self.readings.items()}
        faults["Unrelated"] = "reads nothing"
        for name, pipeline in self.settings.pipelines.items():
            if not (faults[pipeline.first] or faults[pipeline.then]):
                faults[name] = None  # if parts that work fail together, that is a finding
        return Evidence(self.rouge2, faults, self.settings.evaluation)

    @property
    def curves(self) -> dict[str, list[Row]]:
        return {self.label(name): seeds for name, seeds in self.trainings.items() if seeds}

    def published(self, system: str, metric: str) -> float | None:
        """Never beside scores on synthetic text, or on the user's own."""
        return (
            None if self.synthetic or self.custom else published.SCORES.get(system, {}).get(metric)
        )

    def label(self, system: str) -> str:
        """Marked with a dagger where the aligned vectors are not MUSE's."""
        variant = (self.settings.models | self.settings.variants).get(system)
        home_made = variant and variant.vocabulary == "aligned" and self.vectors["source"] != "muse"
        return f"{system} †" if home_made else system

    @property
    def title(self) -> str:
        return f"{self.settings.profile} profile" + (", synthetic data" if self.synthetic else "")
