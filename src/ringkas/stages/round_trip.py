"""Translate the articles into English and back, and translate the human test pairs."""

from ringkas.common.files import write_json, write_jsonl
from ringkas.common.memory import keep_freed_memory
from ringkas.common.workspace import (
    read_split,
    read_splits,
    translation_cache,
    write_splits,
)
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.models.folder import read_config
from ringkas.text.cleaning import joined
from ringkas.text.extracts import best_extract
from ringkas.translation.budget import RunBudget
from ringkas.translation.cache import TranslationCache
from ringkas.translation.loading import load_translator
from ringkas.translation.round_trip import round_trip


def run(profile: CrossLingualProfile) -> None:
    keep_freed_memory()
    workspace = profile.workspace
    articles = read_splits(workspace.artifacts / "prepared/articles")
    human_pairs = read_split(workspace.artifacts / "prepared/parallel", "test")
    options = profile.round_trip
    budget = RunBudget(profile.spending, workspace)
    translator = load_translator(workspace.model("translator"), budget, options.beam)
    translator.cache = TranslationCache(translation_cache(), translator.identity())
    translator.show_progress = True
    round_trip(articles, human_pairs, translator, options)
    for article in (a for rows in articles.values() for a in rows if "labels" not in a):
        sentences = article["document_ina"]
        best = best_extract(sentences, joined(article["summary_ina"]))
        article["labels"] = [index in best for index in range(len(sentences))]
    write_splits(workspace.artifacts / "corpus/articles", articles)
    sources = read_config(workspace.model("translator")).sources
    write_json(workspace.artifacts / "corpus/translated_by.json", sources)
    write_jsonl(workspace.artifacts / "corpus/human_pairs.jsonl", human_pairs)
