"""The report's section on the shipped summarizer."""

from ringkas.reporting.blocks import Block, Heading, Paragraph
from ringkas.reporting.indosum import tables
from ringkas.reporting.indosum.study import IndoSumStudy
from ringkas.reporting.tables import cell, score_table


def shipped_blocks(study: IndoSumStudy) -> list[Block]:
    stricter = [name for name in study.scores if name == "Ringkas_without_untranslated"]
    text = (
        "Ringkas chooses sentences from the whole English document, and translates them. "
        "Ringkas_id chooses from the Indonesian document, and so is no rival of the other rows. "
        f"It leads Lead_id by {cell(study.lead('Ringkas_id', 'Lead_id'), '+.4f')} in ROUGE-2."
    )
    if stricter:
        text += (
            " The last row is Ringkas again, after every word that the round trip left in "
            "Indonesian was deleted from the English side."
        )
    references = "synthetic" if study.synthetic else "human"
    return [
        Heading("Ringkas, the shipped summarizer"),
        score_table(study, ["Ringkas", "Lead_en", "Ringkas_id", "Lead_id", *stricter]),
        Paragraph(text),
        tables.lead_table(study, "Ringkas"),
        Paragraph(
            "Paired intervals, on the same articles and the same English side. Its translator, on "
            f"the {study.audit.measures['human_pairs']:,.0f} {references} translations that "
            "also test the round trip's:"
        ),
        score_table(study, ["Ringkas_to_id"]),
    ]
