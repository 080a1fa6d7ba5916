"""A news article as the sentences that a summary may quote, and a quoted sentence made whole."""

import re
import unicodedata
from itertools import pairwise

import regex

from ringkas.text.cleaning import strip_markup, words
from ringkas.text.sentences import split_sentences

_BLOCK_END = re.compile(r"</(?:p|h[1-6]|li|div|title)>", re.IGNORECASE)
_NOT_TEXT = regex.compile(r"\x1b\[[0-9;]*m|[\u00ad\u200b\u2060\ufeff]|[^\P{Cc}\s]|\p{Cs}")
_COMPLETE = re.compile(r"[.!?…][\"'”’)\]]*$")
# As in `Jakarta, CNN Indonesia - ` or `LONDON (Reuters) — `: a few names, then a dash.
_DATELINE = regex.compile(r"(?:\(?[\p{Lu}\d]\S{0,30} ){1,7}(?:--?|[–—]) (?=[\"“]?\p{Lu})")
_SENTENCES_WITH_DATELINES = 2
_OPENING_QUOTE = re.compile(r"“|(?<![^\s(\[])\"(?=\S)")
_CLOSING_QUOTE = re.compile(r"”|(?<=[^\s(\[])\"")


def readable(document: str) -> str:
    """Without markup or invisible characters, and with its accents composed."""
    text = strip_markup(_BLOCK_END.sub("\n\n", document))
    return _NOT_TEXT.sub("", unicodedata.normalize("NFC", text))


def article_sentences(document: str) -> list[str]:
    """Without markup or dateline, and without headings unless there is nothing else."""
    found = [s for s in split_sentences(_with_paragraphs(readable(document))) if words(s)]
    # The last one may only lack its full stop.
    complete = [s for index, s in enumerate(found, 1) if _COMPLETE.search(s) or index == len(found)]
    sentences = complete if 2 * len("".join(complete)) >= len("".join(found)) else found
    for index, sentence in enumerate(sentences[:_SENTENCES_WITH_DATELINES]):
        if dateline := _DATELINE.match(sentence):
            sentences[index] = sentence[dateline.end() :]
    return sentences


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
    sentence = re.sub(r"^[\s,;:]+|[\s,;:]+$", "", sentence)
    if not sentence:
        return ""
    # `iPhone` keeps its spelling.
    sentence = regex.sub(r"^([\"“'‘(]*)(\p{Ll})(?!\p{Lu})", lambda m: m[1] + m[2].upper(), sentence)
    if not _COMPLETE.search(sentence):
        sentence += "."
    opening, closing = "“”" if re.search("[“”]", sentence) else '""'
    unclosed = open_quotes(sentence)
    return opening * (unclosed < 0) + sentence + closing * (unclosed > 0)
