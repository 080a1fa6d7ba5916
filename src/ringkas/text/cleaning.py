"""The paper's cleaning, and the word forms that scoring and duplicate checks compare."""

import re

import regex

from ringkas.text.markup import strip_markup
from ringkas.text.unicode import normalized

_EMOTICON = re.compile(r"(?<!\S)[:;=][-']?[()\[\]dp/\\|*]+(?![\w:;=])")
_BRACKET = re.compile(r"[()\[\]{}]")
_OPENER = {")": "(", "]": "[", "}": "{"}
_INVISIBLE = regex.compile(r"[\p{Mn}\u00ad\u2060\ufeff]+")
_DROPPED = re.compile(r"[^a-z0-9.,!?]+")
_LOOSE_PUNCTUATION = re.compile(r" (?=[.,!?])")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


def clean(text: str) -> str:
    """Lowercase a-z, digits and `.,!?`, without markup, emoticons or anything in brackets."""
    text = strip_markup(text)
    if not text.isascii():
        # Decomposing first turns `é` into `e`; dropping it would break the word in two.
        text = _INVISIBLE.sub("", normalized(text, "NFKD"))
    text = _without_brackets(_EMOTICON.sub(" ", text.lower()))
    return _LOOSE_PUNCTUATION.sub("", _DROPPED.sub(" ", text)).strip()


def _without_brackets(text: str) -> str:
    """Drop matched pairs, nested or not, in one pass. A lone bracket takes no words with it."""
    kept: list[str] = []
    opened: dict[str, list[int]] = {opener: [] for opener in _OPENER.values()}
    position = 0
    for match in _BRACKET.finditer(text):
        kept.append(text[position : match.start()])
        position = match.end()
        if match[0] in opened:
            opened[match[0]].append(len(kept))
        elif starts := opened[_OPENER[match[0]]]:
            del kept[starts.pop() :]
            for inner in opened.values():
                while inner and inner[-1] > len(kept):
                    inner.pop()
    return " ".join([*kept, text[position:]])


def words(text: str) -> list[str]:
    """Lowercased runs of letters and digits, in any script."""
    found: list[str] = _WORD.findall(normalized(text).lower())
    return found


def duplicate_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation."""
    return "".join(words(text))


def joined(text: str | list[str]) -> str:
    """A corpus column as one text, whether it holds a sentence or a list of them."""
    return text if isinstance(text, str) else " ".join(text)
