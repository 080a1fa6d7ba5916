"""A card for each model: what it learnt from, on what terms, how it scored and where it fails."""

from ringkas.corpora.credits import credit
from ringkas.models.folder import ModelConfig, read_config
from ringkas.reporting.blocks import Block, Heading, Paragraph, Table
from ringkas.reporting.study import Study

COPIES = (
    "It neither rewrites nor joins sentences, so a pronoun can lose what it refers to. It favours "
    "the places and the length that its training summaries did."
)


def config_of(study: Study, name: str) -> ModelConfig:
    return read_config(study.profile.workspace.model(study.rows[name]))


def card(
    config: ModelConfig,
    purpose: str,
    training: str,
    method: str,
    scores: list[Table],
    limits: list[str],
) -> list[Block]:
    credits = list(map(credit, config.sources))
    terms = "A source with no stated licence gives you no rights to its text."
    if any("-NC" in source.licence for source in credits):
        terms = f"One or more of these are for non-commercial use only. {terms}"
    return [
        Paragraph(purpose),
        Heading("Training sources"),
        Paragraph(training),
        Table(["Source", "Made by", "Licence"], credits),
        Paragraph(terms),
        Heading("Scores"),
        Paragraph(method),
        *scores,
        Heading("Limits"),
        *map(Paragraph, limits),
    ]
