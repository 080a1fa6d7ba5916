"""A news article as the sentences that a summary may quote, and a quoted sentence made whole."""

import re
from itertools import pairwise

import regex

from ringkas.text.cleaning import words
from ringkas.text.datelines import without_dateline
from ringkas.text.markup import strip_markup
from ringkas.text.sentences import split_sentences
from ringkas.text.unicode import normalized

_NOT_TEXT = regex.compile(r"\x1b\[[0-9;]*m|[\u00ad\u200b\u2060\ufeff]|[^\P{Cc}\s]|\p{Cs}")
_COMPLETE = re.compile(r"[.!?…][\"'”’)\]]*$")
_SENTENCES_WITH_DATELINES = 2
_OPENING_QUOTE = re.compile(r"“|(?<![^\s(\[])\"(?=\S)")
_CLOSING_QUOTE = re.compile(r"”|(?<=[^\s(\[])\"")


def readable(document: str) -> str:
    """Without markup or invisible characters, and with its accents composed."""
    return normalized(_NOT_TEXT.sub("", strip_markup(document)))


def written_sentences(text: str) -> list[str]:
    """Every one that has a word, as a reference summary needs."""
    return [s for s in split_sentences(_with_paragraphs(readable(text))) if words(s)]


def article_sentences(document: str) -> list[str]:
    """Without markup or dateline, and without headings unless there is nothing else."""
    found = written_sentences(document)
    # The last one may only lack its full stop.
    complete = [s for index, s in enumerate(found, 1) if _COMPLETE.search(s) or index == len(found)]
    sentences = complete if 2 * len("".join(complete)) >= len("".join(found)) else found
    opening, rest = sentences[:_SENTENCES_WITH_DATELINES], sentences[_SENTENCES_WITH_DATELINES:]
    return [*map(without_dateline, opening), *rest]


def _with_paragraphs(text: str) -> str:
    """A single line break ends a paragraph too, unless the text is wrapped to a width."""
    lines = [line.strip() for line in text.splitlines()]
    filled = list(filter(None, lines))
    wrapped = any(b[:1].islower() and a and not _COMPLETE.search(a) for a, b in pairwise(lines))
    ending = sum(bool(_COMPLETE.search(line)) for line in filled)
    return ("\n" if wrapped or 2 * ending < len(filled) else "\n\n").join(lines)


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
    if not _COMPLETE.search(sentence):
        sentence += "."
    opening, closing = "“”" if re.search("[“”]", sentence) else '""'
    unclosed = open_quotes(sentence)
    return opening * (unclosed < 0) + sentence + closing * (unclosed > 0)
