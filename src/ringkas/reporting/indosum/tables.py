"""The tables that only the first paper's report has."""

from ringkas.common.workspace import SPLITS
from ringkas.reporting.blocks import Table
from ringkas.reporting.indosum.published import STATISTICS
from ringkas.reporting.indosum.study import IndoSumStudy
from ringkas.reporting.tables import cell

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


def lead_table(study: IndoSumStudy, system: str) -> Table:
    rows = [
        [study.label(other), cell(lead, "+.4f"), "yes" if lead["low"] > 0 else "no"]
        for other in study.rivals
        if other not in (system, "Oracle")
        for lead in [study.lead(system, other)]
    ]
    return Table(["Against", f"{system}'s lead in ROUGE-2", "Clearly ahead"], rows)


def statistics_table(study: IndoSumStudy) -> Table:
    measured = study.statistics
    header = ["Mean", *(split.capitalize() for split in SPLITS)]
    rows = []
    for key, label in _STATISTICS.items():
        form = ",.0f" if key == "articles" else ".2f"
        rows.append([label, *(f"{measured[split][key]:{form}}" for split in SPLITS)])
        if not study.synthetic:
            rows[-1].append(" / ".join(f"{value:{form}}" for value in STATISTICS[key]))
    return Table(header if study.synthetic else [*header, "Published, in that order"], rows)


def leakage_table(study: IndoSumStudy) -> Table:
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
