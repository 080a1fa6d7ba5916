"""The floor and the ceiling that give a system's score its meaning."""

from collections.abc import Sequence
from itertools import compress, count
from pathlib import Path

from ringkas.common.files import Row
from ringkas.common.workspace import read_split
from ringkas.evaluation.blind import BLIND_SAMPLES, blind_text
from ringkas.evaluation.reading import shuffled
from ringkas.text.cleaning import clean, joined
from ringkas.text.extracts import best_extract


def unrelated(articles: Sequence[Row], column: str = "summary_ina") -> list[str]:
    return [joined(article[column]) for article in shuffled(articles)]


def blind(corpus: Path, column: str) -> str:
    """The fixed text for the references in `column`, as the study cleans them."""
    train, validation = (
        [clean(joined(row[column])) for row in read_split(corpus, split, limit)]
        for split, limit in BLIND_SAMPLES.items()
    )
    return blind_text(train, validation)


def lead(articles: Sequence[Row]) -> list[str]:
    return [joined(article["lead"]) for article in articles]


def oracle(articles: Sequence[Row]) -> list[str]:
    return [_best_extract(article) for article in articles]


def _best_extract(article: Row) -> str:
    sentences, labelled = article["document_ina"], compress(count(), article["labels"])
    best = best_extract(sentences, joined(article["summary_ina"]), labelled)
    return " ".join(sentences[index] for index in best)
