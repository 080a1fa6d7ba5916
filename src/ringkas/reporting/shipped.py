"""The report's section on the shipped summarizer."""

from ringkas.reporting import tables
from ringkas.reporting.blocks import Block, Heading, Paragraph
from ringkas.reporting.study import Study


def shipped_blocks(study: Study) -> list[Block]:
    stricter = ["Ringkas_without_untranslated"] if study.checks_untranslated else []
    text = (
        "Ringkas chooses sentences from the whole English document, and translates them. "
        "Ringkas_id chooses from the Indonesian document, and so is no rival of the other rows."
    )
    if stricter:
        text += (
            " The third row is Ringkas again, after every word that the round trip left in "
            "Indonesian was deleted from the English side."
        )
    references = "synthetic" if study.synthetic else "human"
    return [
        Heading("Ringkas, the shipped summarizer"),
        tables.score_table(study, ["Ringkas", "Ringkas_id", *stricter]),
        Paragraph(text),
        tables.lead_table(study, "Ringkas"),
        Paragraph(
            "Paired intervals, on the same articles and the same English side. Its translator, on "
            f"the {study.audit['human_pairs']:,} {references} translations that also test the "
            "round trip's:"
        ),
        tables.score_table(study, ["Ringkas_to_id"]),
    ]
