"""Sentence splitting for English, Indonesian and Vietnamese news, cased or cleaned.

General-purpose splitters cut after `Jl.` and `Rp.`, and keep a quotation of several sentences in
one piece, which a sentence-level translator would then shorten.
"""

import re
from collections.abc import Callable, Set

_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof st gen sen rep gov lt col sgt capt rev jr sr mt vs "
    "jl jln drs dra ir hj kh bpk sdr kab kec kel pt tbk rp kol letjen mayjen brigjen irjen".split()
)
_WITH_VIETNAMESE = _ABBREVIATIONS | set("tp tx gs pgs ts ths bs".split())
_VIETNAMESE_LETTER = re.compile("[ăđơư\u1ea0-\u1ef9]")
_BEFORE_A_NUMBER = frozenset("no hlm jan feb mar apr jun jul aug sep sept oct nov dec".split())
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")
_OPENING, _CLOSING = "\"'“‘([", "\"'”’)]"


def split_sentences(text: str) -> list[str]:
    """Split at sentence ends and blank lines. Every word is kept, in order."""
    cased = text != text.lower()
    known = _WITH_VIETNAMESE if _VIETNAMESE_LETTER.search(text) else _ABBREVIATIONS
    sentences = []
    for paragraph in _PARAGRAPH_BREAK.split(text):
        tokens, start = paragraph.split(), 0
        for end, token in enumerate(tokens, 1):
            if end == len(tokens) or _ends_sentence(token, tokens[end], cased, known):
                sentences.append(" ".join(tokens[start:end]))
                start = end
    return sentences


def _ends_sentence(token: str, following: str, cased: bool, abbreviations: Set[str]) -> bool:
    if not token.rstrip(_CLOSING).endswith((".", "!", "?", "…")):
        return False
    first = following.lstrip(_OPENING)[:1]
    if cased and first.islower():
        return False
    token = token.lstrip(_OPENING)
    word = token.removesuffix(".").lower()
    if word in _BEFORE_A_NUMBER and first.isdigit():
        return False
    return word not in abbreviations and not _INITIALS.fullmatch(token)


def split_to_fit(sentence: str, fits: Callable[[str], bool]) -> list[str]:
    """Halve a long sentence, at a clause if one is near the middle, until every piece fits."""
    if len(sentence) < 2 or fits(sentence):
        return [sentence]
    middle, reach = len(sentence) // 2, len(sentence) // 4
    cut = middle
    for pattern in (r"[,;:] ", " "):
        breaks = re.compile(pattern).finditer(sentence, middle - reach, middle + reach)
        if ends := [match.end() for match in breaks]:
            cut = min(ends, key=lambda end: abs(end - middle))
            break
    halves = (sentence[:cut].strip(), sentence[cut:].strip())
    return [piece for half in halves if half for piece in split_to_fit(half, fits)]
