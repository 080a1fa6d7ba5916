"""The floor and the ceiling that give a system's score its meaning."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ringkas.common.files import Row
from ringkas.text.cleaning import clean, joined, words


def unrelated(articles: Sequence[Row]) -> list[str]:
    """The summary of the article half the split away: neighbours may share a day's news."""
    shift = max(1, len(articles) // 2)
    return [joined(articles[i - shift]["summary_ina"]) for i in range(len(articles))]


def lead(articles: Sequence[Row]) -> list[str]:
    return [joined(article["lead"]) for article in articles]


def oracle(articles: Sequence[Row]) -> list[str]:
    return [_best_extract(article) for article in articles]


def _best_extract(article: Row) -> str:
    """From the labelled sentences, add or drop one at a time while ROUGE-1 + ROUGE-2 rises."""
    sentences = [words(clean(sentence)) for sentence in article["document_ina"]]
    wanted = _ngrams(words(clean(joined(article["summary_ina"]))))

    def score(chosen: frozenset[int]) -> float:
        found = _ngrams([word for index in sorted(chosen) for word in sentences[index]])
        return sum(
            2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())
            for ours, theirs in zip(found, wanted, strict=True)
        )

    chosen = frozenset(index for index, label in enumerate(article["labels"]) if label)
    while True:
        best = max([chosen, *(chosen ^ {index} for index in range(len(sentences)))], key=score)
        if best == chosen:
            return " ".join(article["document_ina"][index] for index in sorted(chosen))
        chosen = best


def _ngrams(tokens: list[str]) -> tuple[Counter[object], Counter[object]]:
    return Counter(tokens), Counter(pairwise(tokens))
