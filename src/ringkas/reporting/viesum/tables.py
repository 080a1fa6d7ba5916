"""VieSum's tables, measured beside published, and the verdicts on its claims."""

from collections.abc import Sequence
from itertools import product

from ringkas.common.workspace import SPLITS
from ringkas.config.viesum import LEADS, VieSumClaim
from ringkas.evaluation.claims import difference
from ringkas.evaluation.rouge import METRICS
from ringkas.evaluation.viesum import ASCII
from ringkas.reporting.blocks import Table
from ringkas.reporting.cells import FINDING_HEADER, cell, finding_cells, heading
from ringkas.reporting.viesum import published
from ringkas.reporting.viesum.study import CorpusStudy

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
        cells = [f"{round(own[key], 1):,}" if own else "not run" for own in counts]
        theirs = [] if study.synthetic else [published.STATISTICS[study.corpus].get(key, "")]
        rows.append([study.title, label, *cells, *theirs])
    header = ["Corpus", "Count", *map(str.capitalize, SPLITS), "Published"]
    return Table(header[: len(rows[0])], rows)


def systems_table(study: CorpusStudy) -> Table:
    rows = []
    for name in (name for name in study.systems if name in study.not_run | study.trainings):
        if not (training := study.trainings.get(name)):
            rows.append([name, f"Not run: {study.not_run[name]}", "", "", "", ""])
            continue
        if name in study.stand_ins:
            start = f"Random weights: a tiny model of {study.stand_ins[name]}'s architecture"
        else:
            start = training["settings"].get("pretrained") or "Random weights"
        shape = training["seeds"][0]["architecture"] if training.get("rewrites", True) else {}
        result = study.results[name]
        rows.append(
            [
                name,
                start,
                f"{training['articles']:,}",
                f"{shape['width']} / {shape['max_source_tokens']}" if shape else "",
                str(result["beam"]) if shape else "",
                cell(result["scores"]["numbers"], ".3f"),
            ]
        )
    header = ["System", "Starts from", "Training articles", "Width / tokens read", "Beam"]
    return Table([*header, heading("numbers")], rows)


def score_table(study: CorpusStudy, systems: Sequence[str], tokenizer: str, part: str) -> Table:
    """`tokenizer` and `part` are endings of the metrics' names."""
    metrics = [name + tokenizer + part for name in METRICS]
    compared = any(metrics[0] in study.published(system) for system in systems)
    rows = []
    for system in systems:
        row = [system, "not run", *[""] * len(metrics)]
        if result := study.results.get(system):
            count = result["articles"][part]
            row[1:] = f"{count:,}", *(cell(result["scores"][m]) if count else "" for m in metrics)
        theirs = " / ".join(f"{value:.4f}" for value in study.published(system).values())
        rows.append([*row, theirs] if compared else row)
    header = ["System", "Articles", *map(heading, METRICS), "Published ROUGE-1 / 2 / L"]
    return Table(header[: len(rows[0])], rows)


def lead_table(study: CorpusStudy) -> Table:
    """For each metric, against the lead baseline that is best at it."""
    best = {
        metric: max(LEADS, key=lambda lead: study.results[lead]["scores"][metric]["value"])
        for metric in published.METRICS
    }

    def lead(system: str, metric: str) -> str:
        pair = (system, best[metric])
        return cell(
            difference(study.paired(pair, metric), [pair], study.settings.evaluation), "+.4f"
        )

    rows = [[system, *(lead(system, metric) for metric in best)] for system in study.trainings]
    return Table(["System", *(f"{heading(m)} minus {name}'s" for m, name in best.items())], rows)


def _verdict(study: CorpusStudy, claim: VieSumClaim, tokenizer: str) -> list[str]:
    evidence = study.evidence([*claim.leaders, *claim.others], f"rouge2{tokenizer}")
    pairs = list(product(claim.leaders, claim.others))
    if claim.at_most is None:
        return finding_cells(evidence.judge_each(pairs))
    return finding_cells(evidence.judge_at_most(pairs, claim.at_most))


def claim_table(studies: Sequence[CorpusStudy]) -> Table:
    rows = [
        [claim.statement, study.title, label, *_verdict(study, claim, tokenizer)]
        for claim in studies[0].settings.viesum.claims.values()
        for study in studies
        if study.corpus in claim.corpora
        for tokenizer, label in TOKENIZERS.items()
    ]
    return Table(["Claim", "Corpus", "Tokenizer", *FINDING_HEADER], rows)
