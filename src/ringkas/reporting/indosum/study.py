"""The first paper's own facts about a profile's results."""

from functools import cached_property

from ringkas.common.files import Row, read_json
from ringkas.config.cross_lingual import TRANSLATOR, CrossLingualProfile
from ringkas.config.study import StudyProfile
from ringkas.evaluation.bootstrap import Scores
from ringkas.reporting.indosum import published
from ringkas.reporting.indosum.glossary import describe
from ringkas.reporting.study import Study

_TRANSLATOR_ROWS = {
    "document": "RoundTrip_document",
    "summary": "RoundTrip_summary",
    "to_en": "Translator_to_en",
    "to_id": "Translator_to_id",
}


class IndoSumStudy(Study):
    profile: CrossLingualProfile

    def __init__(self, profile: CrossLingualProfile) -> None:
        super().__init__(profile)
        workspace = profile.workspace
        self.paper = profile if isinstance(profile, StudyProfile) else None
        if self.paper and not self.synthetic:
            self.published = published.SCORES
        if self.paper:
            self.in_paper = [system for system in self.rivals if system in published.SCORES]
        self.audit = self.results[TRANSLATOR]
        self.statistics: Row = read_json(workspace.evaluation(TRANSLATOR) / "statistics.json")
        self.leakage: Row = read_json(workspace.artifacts / "prepared/leakage.json")
        vectors = workspace.artifacts / "vocabularies/vectors.json"
        self.vectors: Row = read_json(vectors) if self.paper else {}

    @cached_property
    def scores(self) -> dict[str, Scores]:
        rows = {name: result.scores for name, result in self.results.items() if name != TRANSLATOR}
        for key, estimate in self.audit.scores.items():
            group, _, metric = key.rpartition("_")
            rows.setdefault(_TRANSLATOR_ROWS[group], {})[metric] = estimate
        return rows | self.results["Ringkas"].related

    def describe(self, system: str) -> str:
        if system in self.profile.external:
            return super().describe(system)
        return describe(self.profile, system)

    def faults(self, metric: str) -> dict[str, str | None]:
        faults = super().faults(metric) | {"Unrelated": "reads nothing"}
        for name, pipeline in self.paper.pipelines.items() if self.paper else ():
            if not (faults[pipeline.first] or faults[pipeline.then]):
                faults[name] = None  # if parts that work fail together, that is a finding
        return faults

    def label(self, system: str) -> str:
        """Marked with a dagger where the aligned vectors are not MUSE's."""
        variant = self.paper and self.paper.variant(system)
        home_made = variant and variant.vocabulary == "aligned" and self.vectors["source"] != "muse"
        return f"{system} †" if home_made else system
