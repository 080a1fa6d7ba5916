"""The work that every contender does: VCLS at the paper's shape, on real IndoSum text."""

from pathlib import Path

import torch

from ringkas.common.files import write_json
from ringkas.config.loading import load_profile
from ringkas.config.study import StudyProfile
from ringkas.corpora import indosum, sources
from ringkas.corpora.downloads import fetch
from ringkas.models.folder import TransformerConfig
from ringkas.models.saving import TextModel
from ringkas.text.cleaning import clean, joined
from ringkas.text.subwords import FIRST_TEXT_ID, Subwords
from ringkas.training.batches import epoch_batches

SUMMARY_TOKENS = 80  # about the mean length of a real summary


def prepare(paper: StudyProfile, folder: Path) -> None:
    """Write a model with random weights, its training batches and documents to summarize.

    Indonesian documents stand in for English ones, which would need a translator. Most are cut
    to the first 200 tokens in either language.
    """
    splits = indosum.read_dev_folds([fetch(source) for source in sources.INDOSUM_DEV])
    pairs = [
        (clean(joined(article["document_ina"])), clean(joined(article["summary_ina"])))
        for article in splits["train"]
    ]
    texts, shape = [text for pair in pairs for text in pair], paper.architecture
    source = Subwords.train(texts, paper.tokenizers.english)
    target = Subwords.train(texts, paper.tokenizers.indonesian)
    examples = [
        (
            source.source(document, shape.max_source_tokens),
            target.target(summary, shape.max_target_tokens, "id"),
        )
        for document, summary in pairs
    ]
    batches = epoch_batches(examples, paper.training, seed=0, epoch=0)
    write_json(folder / "batches.json", [b for b in batches if len(b) == paper.training.batch_size])
    write_json(folder / "documents.json", [joined(a["document_ina"]) for a in splits["test"]])

    config = TransformerConfig(
        task="summarize",
        directions=[("en", "id")],
        cased=False,
        truncation="head",
        synthetic=False,
        architecture=shape.updated({"max_target_tokens": SUMMARY_TOKENS + 2}),
    )
    model = TextModel.build(config, source, target)
    model.network.initialize(0)
    with torch.no_grad():
        # It never chooses to stop, so every contender writes exactly as many tokens.
        model.network.decoder().output.bias[:FIRST_TEXT_ID] = -100
    model.save(folder / "model")


def load_study(name: str) -> StudyProfile:
    profile = load_profile(name)
    assert isinstance(profile, StudyProfile), f"{name} is no study"
    return profile
