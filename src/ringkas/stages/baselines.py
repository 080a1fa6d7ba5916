"""Score the baselines that stand beside every table of systems, on a whole test split."""

from ringkas.common.workspace import read_split
from ringkas.config.monolingual import MonolingualProfile
from ringkas.config.profile import Profile, row_of
from ringkas.config.viesum import BASELINES
from ringkas.evaluation import baselines
from ringkas.evaluation.results import Result
from ringkas.evaluation.scoring import Scorer
from ringkas.extraction.validation import best_lead, pairs_of


def run(profile: Profile, corpus: str = "") -> None:
    """Only VieSum names a `corpus`."""
    workspace, lead, measures = profile.workspace, Scorer.of(profile, row_of(corpus, "Lead")), {}
    if isinstance(profile, MonolingualProfile):
        best = best_lead(pairs_of(read_split(lead.folder, "validation"), "document", "summary"))
        measures = {"lead_sentences": best.sentences}
        outputs = baselines.monolingual_baselines(lead, best)
    elif not corpus:
        outputs = baselines.indonesian_baselines(lead)
    elif any(lead.folder.iterdir()):
        measures = {"lead_syllables": baselines.best_lead_syllables(lead)}
        outputs = baselines.vietnamese_baselines(lead, measures["lead_syllables"])
    else:
        for name in BASELINES:
            result = Result(kind="baseline", not_run="the corpus could not be downloaded")
            result.store(workspace.evaluation(row_of(corpus, name)))
        return
    for name, texts in outputs.items():
        result = Scorer.of(profile, row_of(corpus, name)).result([texts])
        result.measures = dict(measures)
        # Unrelated is shuffled already, and no claim of VieSum's can name a baseline.
        result.reading = {} if corpus or name == "Unrelated" else lead.reading([texts])
        result.store(workspace.evaluation(row_of(corpus, name)), lead.outputs([texts]))
