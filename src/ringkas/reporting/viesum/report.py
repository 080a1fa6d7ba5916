"""The report's text in reading order, its figure, and the models' cards."""

from collections.abc import Sequence
from itertools import product

from matplotlib.figure import Figure as Canvas

from ringkas.config.viesum import PAPER_SYSTEMS, VieSumProfile
from ringkas.evaluation.scoring import ASCII, UNSEEN
from ringkas.reporting.blocks import Block, Figure, Heading, Paragraph
from ringkas.reporting.cards import card, config_of
from ringkas.reporting.figures import curve_figure, finished, score_panel
from ringkas.reporting.files import Report
from ringkas.reporting.tables import (
    READING_NOTE,
    TESTABLE_NOTE,
    heading,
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
_REAL = (
    "The paper gives no training or decoding settings, so these are this project's. A score can be "
    "set beside the published one only if its system had the whole training split and its full "
    "size; the tables of systems say what each had. A subset is a fixed random sample."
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
    blocks: list[Block] = [
        Paragraph(f"The study of Nguyen and others, “{published.TITLE}”, run again."),
        Paragraph(_SYNTHETIC if first.synthetic else _REAL),
        Paragraph(_TOKENIZERS),
        intervals_note(first),
        _score_figure([study for study in studies if study.results], title),
        Heading("Table 1: the corpora"),
        tables.statistics_table(studies),
        Paragraph(
            "Tokens are syllables and punctuation marks. Captions are no part of a body. "
            "Validation articles that train has too are not used."
        ),
        *(block for study in studies for block in _corpus(study)),
    ]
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
    return blocks


def _corpus(study: CorpusStudy) -> list[Block]:
    if not study.results:
        return [
            Heading(f"Table 2: {study.corpus_title}"),
            Paragraph(f"Not run: {study.statistics['missing']}."),
            tables.rouge_table(study, PAPER_SYSTEMS, ASCII, ""),
        ]
    blocks: list[Block] = [
        Heading(f"{study.corpus_title}: the systems"),
        tables.systems_table(study),
        Paragraph(
            "The last column is the share of a system's numbers that the article has too. "
            "Unrelated is another article's abstract. Blind and Blind_ascii are the best fixed "
            "texts under each tokenizer. Lead is the first "
            f"{study.results['Lead'].measures['lead_syllables']:.0f} syllables, the best length "
            "on validation articles. 45 syllables is nearer an abstract's length, which ASCII "
            "ROUGE favours. Lead_1 and Lead_2 are the first sentence and the first two. Oracle "
            "picks sentences with the reference in view."
        ),
        *(Paragraph(_choice(n, t)) for n, t in study.trainings.items() if t.validation_rouge2),
    ]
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


def _score_figure(studies: Sequence[CorpusStudy], title: str) -> Figure:
    rows = list(product(studies, tables.TOKENIZERS))
    heights = [len(study.results) + 2 for study, _ in rows]
    canvas = Canvas(figsize=(10, 1 + 0.24 * sum(heights)), layout="constrained")
    panels = canvas.subplots(len(rows), 3, sharey="row", sharex="col", height_ratios=heights)
    for line, (study, tokenizer) in zip(panels, rows, strict=True):
        for axes, name in zip(line, published.METRICS, strict=True):
            score_panel(axes, study, list(study.results), name + tokenizer)
            axes.set_title(
                f"{study.corpus_title}: {tables.TOKENIZERS[tokenizer]} {heading(name)}", size=10
            )
    if not studies[0].synthetic:
        canvas.supxlabel("Crosses are published scores, not measured here.", fontsize=9)
    return finished(canvas, "scores", f"Test scores with 95% intervals ({title})")


def _card(study: CorpusStudy, name: str) -> list[Block]:
    if tables.writes(training := study.trainings[name]):
        limit = "It reads only part of a long article, and can state what the article does not."
    else:
        limit = "It neither rewrites nor joins sentences, so a pronoun can lose what it refers to."
    return card(
        config_of(study, name),
        purpose="Summarizes Vietnamese text in Vietnamese. Use it with `ringkas summarize`.",
        training=f"It learnt from {training.examples:,} articles.",
        method="On official test articles, with the Unicode tokenizer and 95% intervals.",
        scores=[tables.rouge_table(study, [name, "Lead", "Blind"], "", "")],
        limits=[_SYNTHETIC, limit] if study.synthetic else [limit],
    )
