"""VieSum's own facts about a profile's results on one corpus."""

from ringkas.common.files import Row, read_json
from ringkas.config.viesum import BASELINES, PAPER_SYSTEMS, VieSumProfile
from ringkas.corpora.credits import credit
from ringkas.evaluation.scoring import ASCII
from ringkas.reporting.study import Study
from ringkas.reporting.viesum import published

_ELSEWHERE = "not in this profile"


class CorpusStudy(Study):
    profile: VieSumProfile

    def __init__(self, profile: VieSumProfile, corpus: str) -> None:
        super().__init__(profile, corpus)
        self.corpus, self.corpus_title = corpus, credit(corpus).title
        self.systems = [*dict.fromkeys([*PAPER_SYSTEMS, *profile.systems, *BASELINES])]
        self.not_run |= {name: _ELSEWHERE for name in self.systems if name not in self.rows}
        self.published = {
            system: {name + ASCII: s for name, s in zip(published.METRICS, scores, strict=True)}
            for system, scores in published.SCORES.get(corpus, {}).items()
        }
        path = profile.workspace.artifacts / "statistics" / f"{corpus}.json"
        self.statistics: Row = read_json(path) if self.rows else {"missing": _ELSEWHERE}

    def key(self, system: str) -> str:
        return f"{system}_wikilingua" if self.corpus == "wikilingua" else system
