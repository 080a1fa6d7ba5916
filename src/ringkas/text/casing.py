"""Case as separate tokens, so that a small vocabulary learns `Pasar` and `pasar` as one word."""

import re
from collections.abc import Callable

_FIRST_LETTER = re.compile(r"[^\W\d_]")


def _capitalize(token: str) -> str:
    return _FIRST_LETTER.sub(lambda match: match[0].upper(), token, count=1)


# Private-use characters, which ordinary text does not hold.
_MARKS: dict[str, Callable[[str], str]] = {"\ue000": _capitalize, "\ue001": str.upper}
_WITHOUT_MARKS = dict.fromkeys(map(ord, _MARKS))


def mark_case(text: str) -> str:
    return " ".join(map(_marked, text.translate(_WITHOUT_MARKS).split()))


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
        _MARKS.get(previous[-1:], str)(token.translate(_WITHOUT_MARKS))
        for previous, token in zip(["", *tokens], tokens, strict=False)
    )
    return " ".join(filter(None, restored))
