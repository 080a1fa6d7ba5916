"""Articles that have every sentence in both languages."""

from collections.abc import Iterable

from ringkas.common.files import Row


def distinct_sentence_pairs(articles: Iterable[Row]) -> list[tuple[str, str]]:
    """English with its Indonesian, but only Indonesian that people wrote."""
    pairs = (
        pair
        for article in articles
        for part in (["summary"] if article.get("language") == "en" else ["document", "summary"])
        for pair in zip(article[f"{part}_eng"], article[f"{part}_ina"], strict=True)
    )
    return list(dict.fromkeys(pairs))
