"""What a report says first, in sentences that are made from its results."""

from collections.abc import Sequence

from ringkas.evaluation.claims import Finding
from ringkas.reporting.blocks import Block, Heading, Table
from ringkas.reporting.study import Study
from ringkas.reporting.tables import cell

_NO_SYSTEMS = ("Oracle", "Unrelated")  # both are made from references


def _against(study: Study, system: str, other: str) -> str:
    lead = study.lead(system, other)
    side = (
        "ahead of"
        if lead["low"] > 0
        else "behind"
        if lead["high"] < 0
        else "not clearly apart from"
    )
    return f"{side} {other} ({lead['value']:+.3f})"


def ranking(study: Study, measure: str = "ROUGE-2") -> list[str]:
    """Which is best of those that were scored on every article, and how the user's own do."""
    sizes = {system: study.results[system].articles[""] for system in study.rivals}
    whole = [s for s in study.ranked() if s not in _NO_SYSTEMS and sizes[s] == sizes["Lead"]]
    best, others = whole[0], dict.fromkeys([whole[1], "Lead"])
    score = cell(study.scores[best]["rouge2"], ".3f")
    standing = " and ".join(_against(study, best, other) for other in others if other != best)
    findings = [f"{best} is best: {measure} {score} on {sizes[best]:,} test articles, {standing}."]
    return findings + [
        f"{system} scores {study.scores[system]['rouge2']['value']:.3f} on {sizes[system]:,} "
        f"articles, where it is {_against(study, system, best)}."
        for system in study.ranked()
        if system != best and study.results[system].kind == "external"
    ]


def against_published(study: Study, metric: str, measure: str) -> list[str]:
    if not (systems := [s for s in study.ranked(metric) if s in study.in_paper]):
        return []
    ours = {system: study.scores[system][metric]["value"] for system in systems}
    best, above = systems[0], [s for s in systems if study.lead(s, "Lead", metric)["low"] > 0]
    text = (
        f"Of the paper's systems ({len(systems)} run), {best} is best, with {measure} "
        f"{ours[best]:.3f}. Clearly above Lead: {len(above) or 'none'}."
    )
    if not study.published:
        return [text]
    gaps = [ours[system] - study.published[system][metric] for system in systems]
    return [
        f"{text} Above their published scores: {sum(gap > 0 for gap in gaps) or 'none'}, with "
        f"differences from {min(gaps):+.3f} to {max(gaps):+.3f}."
    ]


def verdict(statement: str, finding: Finding) -> tuple[str, str, str]:
    lead = f"{cell(finding.difference, '+.3f')}; " if finding.difference else ""
    return statement, finding.verdict, f"{lead}{finding.reason}."


def glossary(studies: Sequence[Study]) -> list[Block]:
    lines = {study.label(s): study.describe(s) for study in studies for s in study.results}
    return [
        Heading("The systems"),
        Table(["System", "What it is"], list(lines.items()), prose=True),
    ]
