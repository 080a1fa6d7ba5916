"""The report's text, in reading order."""

from ringkas.config.cross_lingual import TRANSLATOR, CrossLingualProfile
from ringkas.reporting.answer import against_published, glossary, ranking, verdict
from ringkas.reporting.blocks import Answer, Block, Heading, Paragraph
from ringkas.reporting.figures import curve_figure, score_figure
from ringkas.reporting.files import Report
from ringkas.reporting.indosum import published, tables
from ringkas.reporting.indosum.cards import card_blocks
from ringkas.reporting.indosum.claims import claim_blocks, reading_blocks
from ringkas.reporting.indosum.differences import describe_translator, differences, practice_note
from ringkas.reporting.indosum.shipped import shipped_blocks
from ringkas.reporting.indosum.study import IndoSumStudy
from ringkas.reporting.tables import intervals_note, left_out_note, score_table, training_blocks

_COMPARABILITY = {
    "synthetic": "All of this was measured on synthetic text, made from templates. It shows that "
    "the pipeline works, and says nothing about real news or the paper's claims.",
    "indosum_dev": "The articles are real, but the split, the amount of training data and the "
    "English side are not the paper's. So the published scores are for orientation only.",
    "indosum": "The articles and the split are the paper's. Its English side was not released, so "
    "the comparison is close but not exact.",
    "custom": "This was measured on your own articles.",
}
_NAMES = (
    "In the paper's names, VCLS has one decoder and MCLS two, MWE_ stands for multilingual word "
    "embeddings, and _T for head-tail truncation. TS translates and then summarizes, and ST does "
    "the reverse. _RT, which the paper lacks, uses the round trip's translator."
)


def indosum_report(profile: CrossLingualProfile) -> Report:
    study = IndoSumStudy(profile)
    blocks: list[Block] = [
        _answer(study),
        *glossary([study]),
        *([Paragraph(_NAMES)] if study.paper else []),
        *_systems(study),
        *claim_blocks(study),
        *shipped_blocks(study),
        *_parts(study),
        *reading_blocks(study),
        *_round_trip(study),
        *_corpus(study),
    ]
    if trained := {study.label(name): seeds for name, seeds in study.curves.items()}:
        figure = curve_figure(trained, study.title)
        blocks += training_blocks(trained, figure, "Ringkas's row is its translator's.")
    blocks += _vectors(study) + _method(study)
    cards = {name: card_blocks(study, name) for name in study.trainings}
    return Report("English to Indonesian summaries", blocks, [study], cards)


def _answer(study: IndoSumStudy) -> Answer:
    findings = [*ranking(study), *against_published(study, "rouge2", "ROUGE-2")]
    claims = study.paper.claims.values() if study.paper and not study.synthetic else ()
    return Answer(
        [*findings, _COMPARABILITY[study.profile.data.articles]],
        [verdict(claim.statement, study.judge(claim)) for claim in claims],
        score_figure(study, "rouge2", "ROUGE-2"),
    )


def _method(study: IndoSumStudy) -> list[Block]:
    scoring = Paragraph(
        "ROUGE is F1 against the whole reference, after the paper's cleaning of both sides, with "
        f"the {study.results['Lead'].tokenizer} tokenizer and no stemming."
    )
    method: list[Block] = [Heading("Method"), scoring, intervals_note(study)]
    if not study.paper:
        return [*method, Paragraph(f"Translator: {describe_translator(study)}.")]
    return [
        *method,
        Paragraph(f"The study is that of Abka, Azizah and Jatmiko, “{published.TITLE}”."),
        Heading("How this run differs from the paper"),
        differences(study, study.paper),
        *practice_note(study.paper),
    ]


def _systems(study: IndoSumStudy) -> list[Block]:
    blocks: list[Block] = [
        Heading(_numbered(study, "VI", "English documents to Indonesian summaries")),
        score_table(study, study.ranked()),
        Paragraph("The last measure is the share of a system's numbers that its document has too."),
        *(Paragraph(f"{name} was not run: {reason}.") for name, reason in study.not_run.items()),
    ]
    pipelines = study.paper.pipelines.items() if study.paper else ()
    if stronger := [name for name, steps in pipelines if TRANSLATOR in (steps.first, steps.then)]:
        text = (
            f"Not in the paper: {', '.join(stronger)}. These pipelines translate with the round "
            "trip's translator. It also made the English side, so it finds these articles easier "
            "than English that people wrote. It expects cased text, which the paper's summarizers "
            "do not write."
        )
        blocks.append(Paragraph(text))
    return blocks


def _numbered(study: IndoSumStudy, number: str, title: str) -> str:
    return f"Table {number}: {title}" if study.paper else title[0].upper() + title[1:]


def _parts(study: IndoSumStudy) -> list[Block]:
    blocks: list[Block] = []
    for metric, title, note in (
        (
            "rouge1",
            "Table IV: summaries in the document's language",
            "The English references are machine translations.",
        ),
        ("bleu1", "Table V: the pipelines' translator", "Cumulative BLEU on cleaned text."),
    ):
        if parts := [name for name in study.named("part") if metric in study.scores[name]]:
            tokenizer = study.results[parts[0]].tokenizer
            blocks += [Heading(title), score_table(study, parts)]
            blocks.append(Paragraph(f"{note} Tokenizer: {tokenizer}."))
    return blocks


def _round_trip(study: IndoSumStudy) -> list[Block]:
    measures, tokenizer = study.audit.measures, study.audit.tokenizer
    references = "synthetic translations" if study.synthetic else "human translations of news"
    blocks: list[Block] = [Heading(_numbered(study, "I", "the round trip"))]
    if measures["sampled_articles"]:
        blocks += [
            score_table(study, ["RoundTrip_document", "RoundTrip_summary"]),
            Paragraph(
                f"Cumulative BLEU of {measures['sampled_articles']:,.0f} back-translated articles "
                f"against their originals, on cleaned text. Tokenizer: {tokenizer}. A translator "
                "that leaves words as they are scores well here."
            ),
        ]
    blocks += [
        Paragraph(
            f"The translator against {measures['human_pairs']:,.0f} {references} (lowercased "
            "sacreBLEU, and chrF). One that the pipeline trains never sees them."
        ),
        score_table(study, ["Translator_to_en", "Translator_to_id"]),
    ]
    if "untranslated_share" in measures:
        text = (
            f"Indonesian words left in the English side: {measures['untranslated_share']:.2%} of "
            f"its words. The same measure gives {measures['untranslated_share_human']:.2%} on the "
            f"{references}."
        )
        blocks.append(Paragraph(text))
    return blocks


def _corpus(study: IndoSumStudy) -> list[Block]:
    leakage = study.leakage
    near_duplicates = (
        "Test articles with half or more of their text in sentences that training articles also "
        f"have: {leakage['near_duplicate_test_articles']:,}."
    )
    if not study.paper:
        text = (
            f"The gate split has {leakage['articles']['kept']['gate']:,} more articles. "
            f"{left_out_note(leakage['left_out'])} {near_duplicates}"
        )
        return [Heading("The corpus"), tables.leakage_table(study), Paragraph(text)]
    return [
        Heading("Table II: the corpus"),
        tables.statistics_table(study),
        Paragraph(
            "Counted as the paper seems to have done. Every full stop starts a new sentence, even "
            "the last. After cleaning, punctuation marks count as words of a document or summary, "
            "but not of a sentence."
        ),
        Heading("Leakage between splits"),
        tables.leakage_table(study),
        Paragraph(
            "A row is removed if a held-out split has its id or its text, whatever the case and "
            f"punctuation. {near_duplicates}"
        ),
    ]


def _vectors(study: IndoSumStudy) -> list[Block]:
    if not study.vectors:
        return []
    english, indonesian = (study.vectors["coverage"][language] for language in ("en", "id"))
    text = (
        f"Aligned vectors start {english['vocabulary']:.1%} of the English vocabulary "
        f"({english['tokens']:.1%} of its training tokens) and {indonesian['vocabulary']:.1%} of "
        f"the Indonesian one ({indonesian['tokens']:.1%})."
    )
    if precision := study.vectors["precision"]:
        text += (
            " † They are not MUSE's: they were trained here and aligned with a dictionary. On "
            f"{precision['held_out_words']:,} words that the alignment did not see, the nearest "
            f"Indonesian word is a translation for {precision['precision_at_1']:.1%}, and one of "
            f"the nearest five for {precision['precision_at_5']:.1%}."
        )
    return [Heading("Word vectors"), Paragraph(text)]
