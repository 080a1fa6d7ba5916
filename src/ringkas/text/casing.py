"""Case as separate tokens, so that `Pasar`, `(pasar` and `pasar` are learnt as one word."""

import re
from collections.abc import Callable

_FIRST_LETTER = re.compile(r"[^\W\d_]")
_BEFORE_A_WORD = re.compile(r"([\"“‘(\[/–—-]|(?<!\w)')(?=[^\W\d_])")


def _capitalize(token: str) -> str:
    return _FIRST_LETTER.sub(lambda match: match[0].upper(), token, count=1)


# Private-use characters, which ordinary text does not hold.
_MARKS: dict[str, Callable[[str], str]] = {"\ue000": _capitalize, "\ue001": str.upper}
CASE_MARKS = list(_MARKS)
JOINER = "\ue002"  # the space after it is not in the text
_WITHOUT_CASE = dict.fromkeys(map(ord, _MARKS))
_WITHOUT_MARKS = _WITHOUT_CASE | {ord(JOINER): None}


def mark_case(text: str, part_words: bool = True) -> str:
    text = text.translate(_WITHOUT_MARKS)
    if part_words:
        text = _BEFORE_A_WORD.sub(rf"\1{JOINER} ", text)
    return " ".join(map(_marked, text.split()))


def _marked(token: str) -> str:
    lower = token.lower()
    if lower != token:
        for mark, recase in _MARKS.items():
            if recase(lower) == token:
                return f"{mark} {lower}"
    return token


def restore_case(text: str) -> str:
    tokens = text.split()
    restored = (
        _MARKS.get(previous[-1:], str)(token.translate(_WITHOUT_CASE))
        for previous, token in zip(["", *tokens], tokens, strict=False)
    )
    return " ".join(filter(None, restored)).replace(f"{JOINER} ", "").replace(JOINER, "")
