"""Unicode's normal forms, in time that grows with the text's length."""

import unicodedata
from typing import Literal

import regex

# Sorting a run of accents takes the square of its length. Unicode's stream-safe form allows 30.
_LONG_RUN = regex.compile(r"([\p{M}\uff9e\uff9f]{30})")


def normalized(text: str, form: Literal["NFC", "NFKD"] = "NFC") -> str:
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, part) for part in _LONG_RUN.split(text))
