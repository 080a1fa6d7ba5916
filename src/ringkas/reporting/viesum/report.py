"""The report's text in reading order, its figure, and the models' cards."""

from collections.abc import Sequence
from itertools import product

from ringkas.config.viesum import PAPER_SYSTEMS, VieSumProfile
from ringkas.evaluation.scoring import ASCII, UNSEEN
from ringkas.reporting.answer import against_published, glossary, ranking, verdict
from ringkas.reporting.blocks import Answer, Block, Heading, Paragraph
from ringkas.reporting.cards import COPIES, card, config_of
from ringkas.reporting.figures import curve_figure, score_figure
from ringkas.reporting.files import Report
from ringkas.reporting.tables import (
    READING_NOTE,
    TESTABLE_NOTE,
    intervals_note,
    reading_table,
    training_blocks,
)
from ringkas.reporting.viesum import published, tables
from ringkas.reporting.viesum.study import CorpusStudy
from ringkas.training.record import TrainingRecord

_PARTS = {"": "the official test split", UNSEEN: "test articles that are not in train"}
_SYNTHETIC = (
    "Everything here was measured on synthetic text, made from templates, with tiny models that "
    "start from random weights. It shows that the pipeline works, and says nothing about real "
    "news, the pretrained models or the paper's claims."
)
_SIZES = (
    "A score is comparable with the published one only if its system had the whole training split "
    "and its full size. The report says what each had."
)
_REAL = (
    "The paper gives no training or decoding settings, so these are this project's. A subset is a "
    "fixed random sample."
)
_TOKENIZERS = (
    "Unicode ROUGE compares syllables. ASCII ROUGE is rouge-score's default, which takes every "
    "letter outside a-z for a space, so that unrelated texts share many fragments. The paper names "
    "no tokenizer, but its scale is the ASCII one's. Both are F1, with no stemming or cleaning."
)


def viesum_report(profile: VieSumProfile) -> Report:
    corpora = profile.corpora if profile.synthetic else published.SCORES
    studies = [CorpusStudy(profile, corpus) for corpus in corpora]
    cards = {s.rows[name]: _card(s, name) for s in studies for name in s.trainings}
    return Report("Vietnamese summaries", _blocks(studies), studies, cards)


def _blocks(studies: Sequence[CorpusStudy]) -> list[Block]:
    first, title = studies[0], studies[0].title
    blocks: list[Block] = [_answer(studies), *glossary(studies), Paragraph(_TOKENIZERS)]
    blocks += [block for study in studies for block in _corpus(study)]
    if not first.synthetic:
        method = (
            "By paired bootstrap on ROUGE-2, on the official test articles that all of a claim's "
            f"systems were scored on. {TESTABLE_NOTE} A system leads if it is clearly ahead of "
            "each of the others; the weakest comparison is shown. To help barely, the whole "
            "interval must lie below the limit. A verdict holds for this profile's data and model "
            "sizes."
        )
        blocks += [Heading("The paper's claims"), Paragraph(method), tables.claim_table(studies)]
    if trained := {s.key(name): runs for s in studies for name, runs in s.curves.items()}:
        note = "Ringkas's row is its writer's."
        blocks += training_blocks(trained, curve_figure(trained, title), note)
    return [
        *blocks,
        Heading("Table 1: the corpora"),
        tables.statistics_table(studies),
        Paragraph(
            "Tokens are syllables and punctuation marks. Captions are no part of a body. "
            "Validation articles that train has too are not used."
        ),
        Heading("Method"),
        Paragraph(f"The study is that of Nguyen and others, “{published.TITLE}”."),
        *([] if first.synthetic else [Paragraph(_REAL)]),
        intervals_note(first),
    ]


def _answer(studies: Sequence[CorpusStudy]) -> Answer:
    """Verdicts are by the Unicode tokenizer. Published scores are on the ASCII one's scale."""
    run, findings = [study for study in studies if study.results], []
    for study in run:
        found = ranking(study, "Unicode ROUGE-2")
        found += against_published(study, f"rouge2{ASCII}", "ASCII ROUGE-2")
        findings += [f"{study.corpus_title}: {text}" if run[1:] else text for text in found]
    verdicts = []
    for claim in studies[0].profile.claims.values():
        named = [study for study in studies if study.corpus in claim.corpora]
        for study in [study for study in named if study.results] or named[:1]:
            corpus = f" ({study.corpus_title})" if run[1:] else ""
            verdicts.append(verdict(claim.statement + corpus, study.judge(claim)))
    findings.append(_SYNTHETIC if run[0].synthetic else _SIZES)
    return Answer(findings, verdicts, score_figure(run[0], f"rouge2{ASCII}", "ASCII ROUGE-2"))


def _corpus(study: CorpusStudy) -> list[Block]:
    if not study.results:
        return [
            Heading(f"Table 2: {study.corpus_title}"),
            Paragraph(f"Not run: {study.statistics['missing']}."),
            tables.rouge_table(study, PAPER_SYSTEMS, ASCII, ""),
        ]
    blocks: list[Block] = []
    for (tokenizer, label), (part, articles) in product(tables.TOKENIZERS.items(), _PARTS.items()):
        blocks.append(Heading(f"Table 2: {study.corpus_title}, {label} tokenizer, {articles}"))
        blocks.append(tables.rouge_table(study, study.systems, tokenizer, part))
    readings = {
        f"{system}, {label}": reading
        for tokenizer, label in tables.TOKENIZERS.items()
        for system, reading in study.readings(f"rouge2{tokenizer}").items()
    }
    return [
        *blocks,
        score_figure(study, "rouge2", "Unicode ROUGE-2", f"unicode-{study.corpus}"),
        Heading(f"{study.corpus_title}: what each system had"),
        tables.systems_table(study),
        Paragraph("The last column is the share of a system's numbers that the article has too."),
        *(Paragraph(_choice(n, t)) for n, t in study.trainings.items() if t.validation_rouge2),
        Heading(f"{study.corpus_title}: how much each system reads"),
        Paragraph(READING_NOTE),
        reading_table(readings),
        Heading(f"{study.corpus_title}: against the best lead baseline"),
        Paragraph("Unicode tokenizer. Paired, on the articles that each system was scored on."),
        tables.lead_table(study),
    ]


def _choice(name: str, training: TrainingRecord) -> str:
    scores = training.validation_rouge2
    if "writer" not in scores:
        return f"{name} copies the sentences that it chooses."
    used = "uses" if tables.writes(training) else "leaves out"
    return (
        f"{name} {used} its writer: on validation articles, the chosen sentences have a ROUGE-2 of "
        f"{scores['extract']:.4f} as they are, and {scores['writer']:.4f} when rewritten."
    )


def _card(study: CorpusStudy, name: str) -> list[Block]:
    if tables.writes(training := study.trainings[name]):
        limit = "It reads only part of a long article, and can state what the article does not."
    else:
        limit = COPIES
    return card(
        config_of(study, name),
        purpose="Summarizes Vietnamese text in Vietnamese. Use it with `ringkas summarize`.",
        training=f"It learnt from {training.examples:,} articles.",
        method="On official test articles, with the Unicode tokenizer and 95% intervals.",
        scores=[tables.rouge_table(study, [name, "Lead", "Blind"], "", "")],
        limits=[_SYNTHETIC, limit] if study.synthetic else [limit],
    )
