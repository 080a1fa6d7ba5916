"""Keeping held-out text out of the splits that a model learns from or stops on."""

from collections.abc import Callable, Iterable

from ringkas.common.files import Row
from ringkas.common.workspace import Splits
from ringkas.text.cleaning import duplicate_key


def remove_leaks(
    splits: Splits, keys: Callable[[Row], Iterable[str]]
) -> tuple[Splits, dict[str, int]]:
    """Drop the rows that share a key with a later split, and count them. Test stays whole."""
    taken: set[str] = set()
    kept = dict(splits)
    for split in ("test", "validation", "train"):
        keyed = [(row, set(filter(None, keys(row)))) for row in splits[split]]
        kept[split] = [row for row, own in keyed if taken.isdisjoint(own)]
        taken.update(*(own for _, own in keyed))
    removed = {split: len(splits[split]) - len(kept[split]) for split in ("train", "validation")}
    return kept, removed


def _document(article: Row) -> list[str]:
    return article.get("document_ina") or article["document_eng"]


def written_text(article: Row) -> str:
    """The document as people wrote it."""
    english = article.get("language") == "en"
    return " ".join(article["document_eng"] if english else _document(article))


def text_key(article: Row) -> str:
    return duplicate_key(written_text(article))


def article_keys(article: Row) -> list[str]:
    return [f"id:{article['id']}", text_key(article)]


def count_near_duplicates(articles: Splits) -> int:
    """Test articles with at least half of their text in sentences that training articles have."""
    seen = {duplicate_key(s) for article in articles["train"] for s in _document(article)}
    keys = (list(map(duplicate_key, _document(article))) for article in articles["test"])
    return sum(2 * sum(len(k) for k in own if k in seen) >= sum(map(len, own)) for own in keys)
