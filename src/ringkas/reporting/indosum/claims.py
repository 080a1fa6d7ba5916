"""The report's sections on whether the systems read their source, and on the paper's claims."""

from ringkas.config.cross_lingual import TRANSLATOR
from ringkas.evaluation.corpus import TRUNCATED_WORDS
from ringkas.reporting.blocks import Block, Heading, Paragraph, Table
from ringkas.reporting.indosum.study import IndoSumStudy
from ringkas.reporting.tables import (
    FINDING_HEADER,
    READING_NOTE,
    TESTABLE_NOTE,
    cell,
    finding_cells,
    reading_table,
)


def reading_blocks(study: IndoSumStudy) -> list[Block]:
    systems = study.named("shipped", "warm start", "pipeline", "end-to-end", "part", "external")
    readings = {
        study.label(name): study.readings()[name] for name in (*systems, "Lead", TRANSLATOR)
    }
    note = (
        f"{READING_NOTE} Each row has the Blind text of its own kind of reference. Translators "
        "are scored sentence by sentence; the last row is the round trip's, into Indonesian."
    )
    return [Heading("How much each system reads"), Paragraph(note), reading_table(readings)]


def claim_blocks(study: IndoSumStudy) -> list[Block]:
    if study.synthetic or not study.paper or not (claims := study.paper.claims.values()):
        return []

    whole = [[claim.statement, *finding_cells(study.judge(claim))] for claim in claims]
    by_pair = [
        [
            claim.statement,
            " minus ".join(map(study.label, pair)),
            *finding_cells(study.judge(claim, pairs=[pair])),
        ]
        for claim in claims
        for pair in claim.comparisons
    ]
    method = (
        "Each claim is tested by paired bootstrap on ROUGE-2, averaged over pairs of systems that "
        f"differ only in what is claimed. {TESTABLE_NOTE} A pipeline whose two parts each pass "
        "that test may fail it itself: that is a finding. A claim stays undecided if the interval "
        "includes zero, or if one pair clearly points the other way. A verdict holds for this "
        "profile's data and model size, and not for the paper's."
    )
    return [
        Heading("The paper's claims"),
        Paragraph(method),
        Table(["Claim", *FINDING_HEADER], whole),
        Table(["Claim", "Pair", *FINDING_HEADER], by_pair),
        *_truncation(study),
    ]


def _truncation(study: IndoSumStudy) -> list[Block]:
    recall = study.audit.related["truncation"]
    text = (
        f"This test needs no model. Each test article is cut to {TRUNCATED_WORDS} words and "
        "punctuation marks, about what the paper's systems read. The table gives the share of the "
        "English summary's word pairs that are still there. It shows what a system has to work "
        "with, and not how well one uses it."
    )
    if study.paper and study.paper.training.practice:
        text = (
            "A practice article's summary is its opening, so practice articles favour head over "
            f"head-tail, and the trained systems are no fair test of that claim. {text}"
        )
    row = [cell(recall["head"]), cell(recall["head_tail"]), cell(recall["lead"], "+.4f")]
    return [
        Heading("Head against head-tail, without training"),
        Paragraph(text),
        Table(["Head", "Head-tail", "Difference"], [row]),
    ]
