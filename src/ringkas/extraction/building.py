"""Putting a fitted selector into a model folder."""

from collections.abc import Sequence
from pathlib import Path

from ringkas.config.base import Language
from ringkas.extraction.fitting import FittedSelector
from ringkas.extraction.storage import save_selector
from ringkas.extraction.validation import Pair
from ringkas.text.vocabulary import Vocabulary


def save_fitted(
    folder: Path, fitted: FittedSelector, language: Language, train: Sequence[Pair]
) -> None:
    """With the words of its training documents, by which a server notices drift."""
    save_selector(folder, fitted.ranker, language)
    Vocabulary.of(document for document, _ in train).save(folder, language)
