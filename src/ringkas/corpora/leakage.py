"""Keeping held-out text out of the splits that a model learns from or stops on."""

from collections.abc import Callable, Iterable

from ringkas.common.files import Row
from ringkas.common.workspace import Splits
from ringkas.text.cleaning import duplicate_key

Keys = Callable[[Row], Iterable[str]]


def shares_a_key(rows: Iterable[Row], others: Iterable[Row], keys: Keys) -> list[bool]:
    """For each row, whether any of `others` has one of its keys."""
    taken = {key for other in others for key in keys(other) if key}
    return [not taken.isdisjoint(keys(row)) for row in rows]


def remove_leaks(splits: Splits, keys: Keys) -> tuple[Splits, dict[str, int]]:
    """Drop the rows that share a key with a later split, and count them. Test stays whole."""
    kept, removed = dict(splits), {}
    for split, later in (("train", ["validation", "test"]), ("validation", ["test"])):
        leaks = shares_a_key(splits[split], (row for name in later for row in splits[name]), keys)
        kept[split] = [row for row, leak in zip(splits[split], leaks, strict=True) if not leak]
        removed[split] = sum(leaks)
    return kept, removed


def _document(article: Row) -> list[str]:
    return article.get("document") or article.get("document_ina") or article["document_eng"]


def written_text(article: Row) -> str:
    """The document as people wrote it."""
    english = article.get("language") == "en" and "document_eng" in article
    return " ".join(article["document_eng"] if english else _document(article))


def text_key(article: Row) -> str:
    return duplicate_key(written_text(article))


def article_keys(article: Row) -> list[str]:
    return [f"id:{article['id']}", text_key(article)]


def count_near_duplicates(articles: Splits) -> int:
    """Test articles with at least half of their text in sentences that training articles have."""
    seen = {duplicate_key(s) for article in articles["train"] for s in _document(article)}
    articles_keys = (list(map(duplicate_key, _document(a))) for a in articles["test"])
    return sum(
        2 * sum(len(key) for key in keys if key in seen) >= sum(map(len, keys))
        for keys in articles_keys
    )
