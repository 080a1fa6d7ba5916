"""Choosing from a Vietnamese article: for the summary itself, or for a writer to read."""

from collections.abc import Sequence

from ringkas.config.learning import Architecture
from ringkas.extraction.extractor import Sentence, extract
from ringkas.extraction.ranking import Ranker
from ringkas.text.articles import readable_story
from ringkas.text.vietnamese import syllables

_SYLLABLES_PER_TOKEN = 0.75  # case marks and punctuation are tokens too


def choose(
    texts: Sequence[str], selector: Ranker, count: int | None, max_words: int | None
) -> list[list[Sentence]]:
    documents = [syllables(readable_story(text)) for text in texts]
    return extract(documents, selector, count, max_words)


def for_writer(
    texts: Sequence[str], selector: Ranker, writer: Architecture
) -> list[list[Sentence]]:
    """The best sentences that the writer has room for, in the article's order."""
    room = int(writer.max_source_tokens * _SYLLABLES_PER_TOKEN)
    return choose(texts, selector, max(2, room // 20), room)
