"""A news article as the sentences that a summary may quote, and a quoted sentence made whole."""

import re

import regex

from ringkas.text.boilerplate import without_boilerplate, without_inserts
from ringkas.text.datelines import without_dateline
from ringkas.text.layout import blocks, is_finished, without_headings
from ringkas.text.markup import strip_markup
from ringkas.text.pages import story_of
from ringkas.text.sentences import with_spaces_after_stops
from ringkas.text.unicode import normalized

_NOT_TEXT = regex.compile(r"\x1b\[[0-9;]*m|[\u00ad\u200b\u2060\ufeff]|[^\P{Cc}\s]|\p{Cs}")
_HAS_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]")
_SENTENCES_WITH_DATELINES = 2
_OPENING_QUOTE = re.compile(r"“|(?<![^\s(\[])\"(?=\S)")
_CLOSING_QUOTE = re.compile(r"”|(?<=[^\s(\[])\"")


def readable(document: str) -> str:
    """Without markup or invisible characters, with composed accents and a space after stops."""
    return _tidied(strip_markup(document))


def readable_story(document: str) -> str:
    """As `readable`, but of a web page only the article."""
    return _tidied(story_of(document))


def _tidied(text: str) -> str:
    if not text.replace("\n", "").isprintable():
        text = _NOT_TEXT.sub("", text)
    return with_spaces_after_stops(normalized(text))


def written_sentences(text: str) -> list[str]:
    """Every one that has a word, as a reference summary needs."""
    text = readable(text)
    found = (s for block in blocks(text) for s in block.as_written())
    return list(filter(_HAS_WORD.search, found))


def article_sentences(document: str) -> list[str]:
    """The story, without headings, dateline, list markers or a site's own additions.

    A document that has nothing else keeps them.
    """
    text = without_inserts(readable_story(document))
    story = without_headings(without_boilerplate(blocks(text)))
    found = [s for block in story for s in block.sentences if _HAS_WORD.search(s)]
    found = found or written_sentences(document)
    opening, rest = found[:_SENTENCES_WITH_DATELINES], found[_SENTENCES_WITH_DATELINES:]
    return [*map(without_dateline, opening), *rest]


def open_quotes(sentence: str) -> int:
    """How many more quotations it opens than it closes."""
    return len(_OPENING_QUOTE.findall(sentence)) - len(_CLOSING_QUOTE.findall(sentence))


def made_whole(sentence: str) -> str:
    """With a capital, a full stop, and both ends of a quotation that it was taken from."""
    sentence = " ".join(sentence.split()).strip(" ,;:")
    if not sentence:
        return ""
    # `iPhone` keeps its spelling.
    sentence = regex.sub(r"^([\"“'‘(]*)(\p{Ll})(?!\p{Lu})", lambda m: m[1] + m[2].upper(), sentence)
    if not is_finished(sentence):
        sentence += "."
    opening, closing = "“”" if re.search("[“”]", sentence) else '""'
    unclosed = open_quotes(sentence)
    return opening * (unclosed < 0) + sentence + closing * (unclosed > 0)
