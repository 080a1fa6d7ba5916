"""The report on a user's corpus in one language."""

from ringkas.common.files import read_json
from ringkas.config.monolingual import MonolingualProfile
from ringkas.models.folder import SelectorConfig, SelectorScores
from ringkas.reporting.answer import glossary, ranking
from ringkas.reporting.blocks import Answer, Block, Heading, Paragraph, Table
from ringkas.reporting.cards import COPIES, card, config_of
from ringkas.reporting.figures import score_figure
from ringkas.reporting.files import Report
from ringkas.reporting.study import BOUNDS, Study
from ringkas.reporting.tables import (
    READING_NOTE,
    intervals_note,
    left_out_note,
    reading_table,
    score_table,
)
from ringkas.text.language import NAMES

_METHOD = "ROUGE is F1 against the whole reference, in any script, with no cleaning or stemming."


class _MonolingualStudy(Study):
    def describe(self, system: str) -> str:
        count = self.results["Lead"].measures["lead_sentences"]
        lines = BOUNDS | {
            "Ringkas": "Your model: it chooses whole sentences.",
            "Lead": f"The first {count:.0f} sentences, the best number on validation articles.",
        }
        return lines.get(system) or super().describe(system)


def validation_note(scores: SelectorScores) -> str:
    kept = "So the model is that lead." if scores.is_lead else "So the trained one was kept."
    return (
        f"On {scores.articles:,} validation articles, the trained selector has a ROUGE-2 of "
        f"{scores.trained_rouge2:.3f}, and the first {scores.lead_sentences} sentences "
        f"{scores.lead_rouge2:.3f}. {kept}"
    )


def monolingual_report(profile: MonolingualProfile) -> Report:
    study, language = _MonolingualStudy(profile), NAMES[profile.corpus.language]
    config = config_of(study, "Ringkas")
    assert isinstance(config, SelectorConfig)
    counts = read_json(profile.workspace.artifacts / "corpus/counts.json")
    findings = [*ranking(study), validation_note(config.validation[profile.corpus.language])]
    blocks: list[Block] = [
        Answer(findings, [], score_figure(study, "rouge2", "ROUGE-2")),
        *glossary([study]),
        Heading("Scores"),
        score_table(study, study.ranked()),
        Heading("How much each system reads"),
        Paragraph(READING_NOTE),
        reading_table(study.readings()),
        Heading("The corpus"),
        Table(["Split", "Articles"], [[s, f"{n:,}"] for s, n in counts["kept"].items()]),
        Paragraph(left_out_note(counts["left_out"])),
        Heading("Method"),
        Paragraph(_METHOD),
        intervals_note(study),
    ]
    model = card(
        config,
        purpose=f"Summarizes {language} articles in {language}. Use it with `ringkas summarize`.",
        training=f"It learnt from {study.trainings['Ringkas'].examples:,} articles. {findings[-1]}",
        method=f"On the test articles, with 95% intervals. {_METHOD}",
        scores=[score_table(study, ["Ringkas", "Lead", "Blind"])],
        limits=[COPIES],
    )
    return Report(f"{language} summaries", blocks, [study], {"Ringkas": model})
