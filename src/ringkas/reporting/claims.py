"""The report's sections on whether the systems read their source, and on the paper's claims."""

from ringkas.config.study import TRANSLATOR
from ringkas.evaluation.claims import Pairs
from ringkas.evaluation.corpus import TRUNCATED_WORDS
from ringkas.reporting.blocks import Block, Heading, Paragraph, Table
from ringkas.reporting.cells import (
    FINDING_HEADER,
    READING_NOTE,
    TESTABLE_NOTE,
    cell,
    finding_cells,
    reading_table,
)
from ringkas.reporting.study import Study


def reading_blocks(study: Study) -> list[Block]:
    systems = study.named("shipped", "warm start", "pipeline", "end-to-end", "part")
    readings = {study.label(name): study.readings[name] for name in (*systems, "Lead", TRANSLATOR)}
    note = (
        f"{READING_NOTE} Each row has the Blind text of its own kind of reference. Translators "
        "are scored sentence by sentence; the last row is the round trip's, into Indonesian."
    )
    return [Heading("How much each system reads"), Paragraph(note), reading_table(readings)]


def claim_blocks(study: Study) -> list[Block]:
    if study.synthetic or not (claims := study.settings.claims.values()):
        return []

    def cells(pairs: Pairs) -> list[str]:
        return finding_cells(study.evidence.judge(pairs))

    whole = [[claim.statement, *cells(claim.pairs)] for claim in claims]
    by_pair = [
        [claim.statement, " minus ".join(map(study.label, pair)), *cells([pair])]
        for claim in claims
        for pair in claim.pairs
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


def _truncation(study: Study) -> list[Block]:
    recall = study.audit["truncation"]
    text = (
        f"This test needs no model. Each test article is cut to {TRUNCATED_WORDS} words and "
        "punctuation marks, about what the paper's systems read. The table gives the share of the "
        "English summary's word pairs that are still there. It shows what a system has to work "
        "with, and not how well one uses it."
    )
    if study.settings.study.training.practice:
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
