"""Train the selectors that the package carries, and write their cards."""

from collections.abc import Sequence

import numpy as np

from ringkas.common.files import fingerprint, replacing_folder, write_text
from ringkas.config.base import Language
from ringkas.config.packaged import PackagedProfile
from ringkas.corpora import indosum, sources
from ringkas.corpora.downloads import fetch
from ringkas.corpora.leakage import article_keys, remove_leaks
from ringkas.corpora.vietnamese import read_corpus
from ringkas.evaluation.bootstrap import bootstrap_means
from ringkas.extraction.building import save_fitted
from ringkas.extraction.fitting import fit_selector
from ringkas.extraction.ranking import Lead
from ringkas.extraction.storage import save_selector
from ringkas.extraction.validation import HeldOut, Pair, pairs_of
from ringkas.models.folder import SelectorConfig, write_config
from ringkas.reporting.blocks import Table, render
from ringkas.reporting.cards import COPIES, card
from ringkas.reporting.monolingual import validation_note
from ringkas.reporting.tables import cell
from ringkas.text.language import NAMES
from ringkas.text.vietnamese import syllables

Corpus = Sequence[list[Pair]]  # train, validation and test
_ENGLISH = (
    "It has seen no English. It learnt from Indonesian, with no "
    "feature that depends on a word, and these scores are on Indonesian too."
)


def _indosum() -> Corpus:
    splits = indosum.read_dev_folds([fetch(source) for source in sources.INDOSUM_DEV])
    kept, _ = remove_leaks(splits, article_keys)
    return [pairs_of(rows, "document_ina", "summary_ina") for rows in kept.values()]


def _vietnews(sizes: Sequence[int]) -> Corpus:
    """A fixed random sample of each split, with no held-out article in the training one."""
    samples = {
        split: sorted(rows, key=lambda row: fingerprint(row["id"]))[:size]
        for (split, rows), size in zip(read_corpus("vietnews").items(), sizes, strict=True)
    }
    kept, _ = remove_leaks(samples, lambda row: [row["document"]])
    return [
        [(syllables(r["document"]), syllables(r["summary"])) for r in rows]
        for rows in kept.values()
    ]


def _build(profile: PackagedProfile, language: Language, source: str, corpus: Corpus) -> None:
    train, validation, test = corpus
    settings = profile.selector.updated({"word_counts": language != "en"})
    fitted = fit_selector(train, validation, settings, profile.seeds[0])
    held_out, lead = HeldOut(test), Lead(fitted.validation.lead_sentences)
    ours, theirs = (np.array([held_out.scores(ranker)]) for ranker in (fitted.ranker, lead))
    rows = {"This model": ours, f"The first {lead.sentences} sentences": theirs}
    scores = bootstrap_means(rows | {"The difference": ours - theirs}, profile.evaluation)
    config = SelectorConfig(
        validation={language: fitted.validation}, synthetic=False, sources=[source]
    )
    blocks = card(
        config,
        purpose=f"Chooses the sentences of {NAMES[language]} articles, when no --model is given.",
        training=f"It learnt from {len(train):,} articles. {validation_note(fitted.validation)}",
        method=f"On {len(held_out.examples):,} test articles, with 95% intervals and no cleaning.",
        scores=[Table(["System", "ROUGE-2"], [[name, cell(s)] for name, s in scores.items()])],
        limits=[COPIES, _ENGLISH] if language == "en" else [COPIES],
    )
    with replacing_folder(profile.workspace.artifacts / "models" / language) as scratch:
        if language == "en":  # its training words are another language's
            save_selector(scratch, fitted.ranker, language)
        else:
            save_fitted(scratch, fitted, language, train)
        write_config(scratch, config)
        write_text(scratch / "card.md", render("md", f"The {NAMES[language]} selector", blocks))


def run(profile: PackagedProfile) -> None:
    indonesian = _indosum()
    _build(profile, "id", "indosum_dev", indonesian)
    _build(profile, "en", "indosum_dev", indonesian)
    _build(profile, "vi", "vietnews", _vietnews(profile.vietnews_articles))
