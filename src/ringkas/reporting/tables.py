"""The paper's tables, measured beside published."""

from collections.abc import Sequence

from ringkas.common.workspace import SPLITS
from ringkas.evaluation.claims import difference
from ringkas.reporting.blocks import Table
from ringkas.reporting.cells import cell, heading
from ringkas.reporting.published import STATISTICS
from ringkas.reporting.study import Study

_STATISTICS = {
    "articles": "Articles",
    "sentences_document": "Sentences in a document",
    "sentences_summary": "Sentences in a summary",
    "words_document_eng": "English words in a document",
    "words_document_ina": "Indonesian words in a document",
    "words_summary_eng": "English words in a summary",
    "words_summary_ina": "Indonesian words in a summary",
    "sentence_words_document_eng": "English words in a document's sentence",
    "sentence_words_document_ina": "Indonesian words in a document's sentence",
    "sentence_words_summary_eng": "English words in a summary's sentence",
    "sentence_words_summary_ina": "Indonesian words in a summary's sentence",
}


def score_table(study: Study, systems: Sequence[str], published: bool = True) -> Table:
    metrics = list(study.scores[systems[0]])
    compared = [m for m in metrics if published and any(study.published(s, m) for s in systems)]
    header = ["System", *map(heading, metrics)]
    if compared:
        header.append(f"Published {' / '.join(map(heading, compared))}")
    rows = []
    for system in systems:
        row = [study.label(system), *(cell(study.scores[system][metric]) for metric in metrics)]
        theirs = [study.published(system, metric) for metric in compared]
        if compared:
            row.append(" / ".join(f"{value:.4f}" for value in theirs if value is not None))
        rows.append(row)
    return Table(header, rows)


def lead_table(study: Study, system: str) -> Table:
    rows = [
        [study.label(other), cell(lead, "+.4f"), "yes" if lead["low"] > 0 else "no"]
        for other in study.cross_lingual
        if other not in (system, "Oracle")
        for lead in [difference(study.rouge2, [(system, other)], study.settings.evaluation)]
    ]
    return Table(["Against", f"{system}'s lead in ROUGE-2", "Clearly ahead"], rows)


def statistics_table(study: Study) -> Table:
    measured = study.audit["statistics"]
    header = ["Mean", *(split.capitalize() for split in SPLITS)]
    rows = []
    for key, label in _STATISTICS.items():
        form = ",.0f" if key == "articles" else ".2f"
        rows.append([label, *(f"{measured[split][key]:{form}}" for split in SPLITS)])
        if not study.synthetic:
            rows[-1].append(" / ".join(f"{value:{form}}" for value in STATISTICS[key]))
    return Table(header if study.synthetic else [*header, "Published, in that order"], rows)


def leakage_table(study: Study) -> Table:
    names = {"articles": "Articles", "parallel": "Parallel text", "sentences": "Pairs for Tran"}
    rows = [
        [
            label,
            *(f"{study.leakage[key]['kept'][split]:,}" for split in SPLITS),
            *(f"{count:,}" for count in study.leakage[key]["removed"].values()),
        ]
        for key, label in names.items()
        if any(study.leakage[key]["kept"].values())
    ]
    removed = ["Removed from train", "Removed from validation"]
    return Table(["Corpus", "Train", "Validation", "Test", *removed], rows)
