"""The tables that only VieSum's report has."""

from collections.abc import Sequence
from itertools import product

from ringkas.common.workspace import SPLITS
from ringkas.config.viesum import LEADS
from ringkas.evaluation.rouge import METRICS
from ringkas.evaluation.scoring import ASCII
from ringkas.reporting.blocks import Table
from ringkas.reporting.tables import FINDING_HEADER, cell, finding_cells, heading, score_table
from ringkas.reporting.viesum import published
from ringkas.reporting.viesum.study import CorpusStudy
from ringkas.training.record import TrainingRecord

TOKENIZERS = {"": "Unicode", ASCII: "ASCII"}
_STATISTICS = {
    "articles": "Articles",
    "body": "Mean tokens in a body",
    "abstract": "Mean tokens in an abstract",
    "repeats": "Bodies that repeat one of train's",
}


def statistics_table(studies: Sequence[CorpusStudy]) -> Table:
    rows = []
    for study, (key, label) in product(studies, _STATISTICS.items()):
        counts = (study.statistics.get(split) for split in SPLITS)
        cells = [f"{round(count[key], 1):,}" if count else "not run" for count in counts]
        theirs = [] if study.synthetic else [published.STATISTICS[study.corpus].get(key, "")]
        rows.append([study.corpus_title, label, *cells, *theirs])
    header = ["Corpus", "Count", *map(str.capitalize, SPLITS), "Published"]
    return Table(header[: len(rows[0])], rows)


def systems_table(study: CorpusStudy) -> Table:
    rows = []
    for name in study.systems:
        if reason := study.not_run.get(name):
            rows.append([name, f"Not run: {reason}", "", "", "", ""])
        elif training := study.trainings.get(name):
            start = training.settings.get("pretrained") or "Random weights"
            if stand_in := training.settings.get("stand_in"):
                start += f": a tiny model of {stand_in['instead_of']}'s architecture"
            result, decoding = study.results[name], ["", ""]
            if writes(training):
                shape = training.seeds[0].architecture
                decoding = [f"{shape['width']} / {shape['max_source_tokens']}", str(result.beam)]
            numbers = cell(result.scores["numbers"], ".3f")
            rows.append([name, start, f"{training.examples:,}", *decoding, numbers])
    header = ["System", "Starts from", "Training articles", "Width / tokens read", "Beam"]
    return Table([*header, heading("numbers")], rows)


def writes(training: TrainingRecord) -> bool:
    """Or else it copies sentences."""
    scores = training.validation_rouge2
    return not scores or scores.get("writer", 0) > scores["extract"]


def rouge_table(study: CorpusStudy, systems: Sequence[str], tokenizer: str, subset: str) -> Table:
    """`tokenizer` and `subset` are endings of the metrics' names."""
    return score_table(study, systems, [name + tokenizer + subset for name in METRICS], subset)


def lead_table(study: CorpusStudy) -> Table:
    """For each metric, against the lead baseline that is best at it."""
    best = {m: max(LEADS, key=lambda s: study.scores[s][m]["value"]) for m in published.METRICS}
    rows = [
        [system, *(cell(study.lead(system, lead, metric), "+.4f") for metric, lead in best.items())]
        for system in study.trainings
    ]
    return Table(["System", *(f"{heading(m)} minus {name}'s" for m, name in best.items())], rows)


def claim_table(studies: Sequence[CorpusStudy]) -> Table:
    rows = [
        [claim.statement, study.corpus_title, label, *finding_cells(study.judge(claim, metric))]
        for claim in studies[0].profile.claims.values()
        for study in studies
        if study.corpus in claim.corpora
        for tokenizer, label in TOKENIZERS.items()
        for metric in [f"rouge2{tokenizer}"]
    ]
    return Table(["Claim", "Corpus", "Tokenizer", *FINDING_HEADER], rows)
