"""Numbers in English and Indonesian, which swap the roles of the comma and the full stop."""

import difflib
import re

from ringkas.config import Language

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_GROUPED = {
    "en": re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+\.[0-9]{3,}"),
    "id": re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?|[0-9]+,[0-9]+"),
}
_SWAPPED = str.maketrans(".,", ",.")


def _key(number: str) -> str:
    """The same for `1,250.5`, `1.250,5` and `1250.5`."""
    return re.sub(r"[.,](?=[0-9]{3}(?![0-9]))", "", number).replace(",", ".")


def numbers_in_source(text: str, source: str) -> tuple[int, int]:
    """How many of the numbers in `text` the source has, and how many there are."""
    known, found = set(map(_key, _NUMBER.findall(source))), _NUMBER.findall(text)
    return sum(_key(number) in known for number in found), len(found)


def repair_numbers(translation: str, source: str, language: Language) -> str:
    """Give each number the digits that it has in `source`, which is in `language`.

    A number is copied piece by piece, and a piece can be lost or written twice. One that resembles
    none of the source's is left for the reader, and the report, to see.
    """
    wanted = {_key(number): number for number in _NUMBER.findall(source)}
    missing = [key for key in wanted if key not in set(map(_key, _NUMBER.findall(translation)))]

    def repaired(match: re.Match[str]) -> str:
        if (key := _key(match[0])) not in wanted:
            if not (nearest := difflib.get_close_matches(key, missing or wanted, 1, 0.4)):
                return match[0]
            key = nearest[0]
        original = wanted[key]
        if _GROUPED[language].fullmatch(original):
            return original.translate(_SWAPPED)
        # `10.30` may be a decimal or a time, so the translator's choice stands.
        return match[0] if key == _key(match[0]) and "," in match[0] and "." in key else original

    return _NUMBER.sub(repaired, translation)
