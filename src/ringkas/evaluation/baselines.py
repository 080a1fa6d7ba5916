"""The floor and the ceiling that give a system's score its meaning."""

from collections.abc import Sequence
from itertools import compress, count

from ringkas.common.files import Row
from ringkas.text.cleaning import joined
from ringkas.text.extracts import best_extract


def unrelated(articles: Sequence[Row], column: str = "summary_ina") -> list[str]:
    """The summary of the article half the split away: neighbours may share a day's news."""
    shift = max(1, len(articles) // 2)
    return [joined(articles[i - shift][column]) for i in range(len(articles))]


def lead(articles: Sequence[Row]) -> list[str]:
    return [joined(article["lead"]) for article in articles]


def oracle(articles: Sequence[Row]) -> list[str]:
    return [_best_extract(article) for article in articles]


def _best_extract(article: Row) -> str:
    sentences, labelled = article["document_ina"], compress(count(), article["labels"])
    best = best_extract(sentences, joined(article["summary_ina"]), labelled)
    return " ".join(sentences[index] for index in best)
