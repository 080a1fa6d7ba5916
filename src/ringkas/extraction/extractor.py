"""Choosing an article's sentences, and writing them in Indonesian."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ringkas.extraction.ranking import Ranker
from ringkas.text.articles import article_sentences, made_whole


@dataclass(frozen=True)
class Sentence:
    index: int  # among the document's sentences, from 0; headings are not counted
    source: str  # as the document has it
    text: str  # as the summary has it


def together(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)


def extract(
    documents: Sequence[str],
    selector: Ranker,
    translate: Callable[[list[str]], list[str]] | None,
    count: int | None = None,
    max_words: int | None = None,
) -> list[list[Sentence]]:
    """Each document's summary, in the document's order."""
    articles = list(map(article_sentences, documents))
    ranked = [ranking.chosen for ranking in selector.rank(articles, count)]
    chosen = [
        [(i, article[i]) for i in best] for article, best in zip(articles, ranked, strict=True)
    ]
    sources = [made_whole(source) for best in chosen for _, source in best]
    texts = iter(translate(sources) if translate else sources)
    summaries = ([Sentence(*pick, made_whole(next(texts))) for pick in best] for best in chosen)
    return [sorted(_fitting(best, max_words), key=lambda s: s.index) for best in summaries]


def _fitting(best_first: list[Sentence], max_words: int | None) -> list[Sentence]:
    """Whole sentences only, so the best one stays even if it is too long by itself."""
    kept: dict[str, Sentence] = {}  # two sentences can have one translation
    length = 0
    for sentence in best_first:
        size = len(sentence.text.split())
        if (
            size
            and sentence.text not in kept
            and not (max_words and kept and length + size > max_words)
        ):
            kept[sentence.text], length = sentence, length + size
    return list(kept.values())
