"""VieSum's own facts about a profile's results on one corpus."""

from ringkas.common.files import Row, read_json
from ringkas.config.pretrained import FineTuned
from ringkas.config.viesum import BASELINES, PAPER_SYSTEMS, Extractive, VieSumProfile
from ringkas.corpora.credits import credit
from ringkas.evaluation.scoring import ASCII
from ringkas.reporting.study import BOUNDS, Study
from ringkas.reporting.viesum import published

_ELSEWHERE = "not in this profile"
_BASELINES = BOUNDS | {
    "Blind_ascii": "As Blind, but made for the ASCII tokenizer.",
    "Lead_45_syllables": "The first 45 syllables: nearer an abstract's length, as ASCII favours.",
    "Lead_1": "The first sentence.",
    "Lead_2": "The first two sentences.",
}


class CorpusStudy(Study):
    profile: VieSumProfile

    def __init__(self, profile: VieSumProfile, corpus: str) -> None:
        super().__init__(profile, corpus)
        self.corpus, self.corpus_title = corpus, credit(corpus).title
        self.systems = [*dict.fromkeys([*PAPER_SYSTEMS, *profile.systems, *self.rows, *BASELINES])]
        self.in_paper = PAPER_SYSTEMS
        self.not_run |= {name: _ELSEWHERE for name in self.systems if name not in self.rows}
        self.published = {
            system: {name + ASCII: s for name, s in zip(published.METRICS, scores, strict=True)}
            for system, scores in published.SCORES.get(corpus, {}).items()
        }
        path = profile.workspace.artifacts / "statistics" / f"{corpus}.json"
        self.statistics: Row = read_json(path) if self.rows else {"missing": _ELSEWHERE}

    def key(self, system: str) -> str:
        return f"{system}_wikilingua" if self.corpus == "wikilingua" else system

    def describe(self, system: str) -> str:
        if self.rows[system] in self.profile.external:
            return super().describe(system)
        if system == "Lead":
            length = self.results[system].measures["lead_syllables"]
            return f"The first {length:.0f} syllables, the best length on validation articles."
        if isinstance(learner := self.profile.systems.get(system), FineTuned):
            if learner.stand_in:
                return f"{learner.stand_in.instead_of}'s architecture, tiny, from random weights."
            decoder = ", with a decoder from random weights" * (learner.decoder == "random")
            return f"{learner.pretrained}, fine-tuned{decoder}."
        if isinstance(learner, Extractive):
            return "The shipped summarizer: it chooses sentences, and rewrites them if that helps."
        return "A Transformer from random weights." if learner else _BASELINES[system]
