"""Telling names, words and non-words apart, by how often each language uses them."""

import math
import re
from collections.abc import Iterator

import wordfreq

from ringkas.config.base import Language, other_language

_RAREST = 3.0  # on the Zipf scale, where the Indonesian list ends
_NAME_GAP = 1.0  # a name is at most ten times as frequent in one language as in the other
# Each prefix, with the first letters of a root that it may have replaced.
_PREFIXES = {
    **{prefix: [""] for prefix in "di ter ber be per se ke ku non anti pra pasca antar".split()},
    **{
        start + nasal: replaced
        for start in ("me", "pe")
        for nasal, replaced in [
            ("", [""]),
            ("m", ["", "p"]),
            ("n", ["", "t"]),
            ("ng", ["", "k"]),
            ("ny", ["s"]),
        ]
    },
}
_SUFFIXES = ["(?:nya|lah|kah|pun|ku|mu)$", "kan$", "an$", "i$"]
_SHORTEST_ROOT = 4
_TITLES = {"mr", "mrs", "ms", "dr", "sir", "st", "pak", "bu", "pt"}
_ENGLISH_NOUN = re.compile("(?:ing|tion|ment|ity|ies|ish|ese|ian|ans|ards|ways|al|age|ory|qi)$")
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (
            "(?<=...)(?:tions?|sions?|si|ives?|if|ical|ics?|ika?|ists?|isme?|is|ity|itas|ian|[aeiys]{1,3})$",
            "",
        ),
        ("c(?=[eiy])|z", "s"),
        ("c[hk]?|qu?", "k"),
        ("ph|v", "f"),
        ("th", "t"),
        ("x", "ks"),
        ("y", "i"),
        (r"(.)\1", r"\1"),
    ]
]


def zipf(word: str, language: Language) -> float:
    """The logarithm of its count in a billion words, or 0 if it is not listed."""
    return math.log10(wordfreq.get_frequency_dict(language).get(word, 1e-9)) + 9


def is_name(word: str, language: Language) -> bool:
    """Whether a capitalized word stays in the other language, as `Obama` does and `Army` not."""
    frequency = zipf(word, language)
    gap = frequency - max(zipf(word, other_language(language)), _RAREST)
    common_noun = _ENGLISH_NOUN.search(word) or zipf(f"{word}s", "en") > frequency - _NAME_GAP
    return word not in _TITLES and gap < (_NAME_GAP / 4 if common_noun else _NAME_GAP)


def is_word(word: str, language: Language) -> bool:
    """Indonesian borrows and derives words freely, so there a listed root is enough."""
    if language != "id":
        return zipf(word, language) > 0
    listed = [wordfreq.get_frequency_dict(each) for each in ("id", "ms")]
    borrowed = zipf(word, "en") >= _RAREST
    return borrowed or any(root in words for root in _roots(word) for words in listed)


def loanword_stem(word: str) -> str:
    """The same for `subversive` and `subversif`, and for `California` and `Kalifornia`."""
    for pattern, spelling in _RESPELLINGS:
        word = pattern.sub(spelling, word)
    return word


def _roots(word: str) -> Iterator[str]:
    yield word
    forms = {word}
    for suffix in _SUFFIXES:
        forms |= {re.sub(suffix, "", form) for form in forms}
    for _ in range(2):
        forms |= {
            letter + form.removeprefix(prefix)
            for form in forms
            for prefix, replaced in _PREFIXES.items()
            if form.startswith(prefix)
            for letter in replaced
        }
    yield from (form for form in forms if len(form) >= _SHORTEST_ROOT)
