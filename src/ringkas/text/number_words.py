"""Numbers that are written in words, in English and in Indonesian."""

from ringkas.config.base import Language

_UNITS_EN = "one two three four five six seven eight nine"
_TEENS_EN = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS_EN = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS_EN = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_UNITS_ID = "satu dua tiga empat lima enam tujuh delapan sembilan"


def _counted(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


def _joined(larger: dict[str, int], smaller: dict[str, int], *links: str) -> dict[str, int]:
    """Both kinds, and each larger one followed by each smaller one."""
    sums = {
        f"{first}{link}{second}": larger[first] + smaller[second]
        for first in larger
        for second in smaller
        for link in links
    }
    return larger | smaller | sums


def _english() -> dict[str, int]:
    units = _counted(_UNITS_EN)
    small = _joined(_counted(_TENS_EN, 20, 10), units, "-", " ") | _counted(_TEENS_EN, 10)
    hundreds = {f"{word} hundred": 100 * value for word, value in (units | {"a": 1}).items()}
    return small | hundreds


def _indonesian() -> dict[str, int]:
    units = _counted(_UNITS_ID)
    several = {word: value for word, value in units.items() if value > 1}
    teens, tens, hundreds = (
        {
            f"{word}{space}{name}": start + step * n
            for word, n in several.items()
            for space in ("", " ")
        }
        for name, start, step in [("belas", 10, 1), ("puluh", 0, 10), ("ratus", 0, 100)]
    )
    small = _joined(tens, units, " ") | teens | {"sepuluh": 10, "sebelas": 11}
    return small | hundreds | {"seratus": 100}


CARDINALS: dict[Language, dict[str, int]] = {"en": _english(), "id": _indonesian()}
# A number can be translated as one of these, but they need not be translated as a number.
IMPLIED_NUMBERS: dict[Language, dict[str, int]] = {
    "en": _counted(_ORDINALS_EN)
    | _counted("half thirds quarter", 2)
    | dict.fromkeys(["both", "twice", "double", "doubled", "pair", "couple", "twin", "duo"], 2)
    | {"zero": 0, "nil": 0, "triple": 3, "tripled": 3, "trio": 3, "decade": 10, "dozen": 12}
    | {"century": 100, "thousand": 1000, "million": 10**6, "billion": 10**9},
    "id": {
        f"{prefix}{word}{suffix}": value
        for word, value in CARDINALS["id"].items()
        if " " not in word
        for prefix in ("", "ke", "ber", "per", "seper")
        for suffix in ("", "nya")
    }
    | {"nol": 0, "pertama": 1, "sepasang": 2, "pasangan": 2, "lusin": 12, "selusin": 12}
    | {"seribu": 1000, "sejuta": 10**6, "semiliar": 10**9},
}
