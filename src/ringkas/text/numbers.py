"""Numbers in English and Indonesian, which swap the roles of the comma and the full stop."""

import re

from ringkas.config.base import Language

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_NUMBER_OR_DATE = re.compile(r"[0-9]+(?:[.,/:–-][0-9]+)*")
_PLAIN = re.compile(r"[0-9]{1,3}|(?:19|20)[0-9]{2}|[0-9]-[0-9]")
_GLUED = re.compile(r"([a-z]{2})([0-9])")
_QUANTITY = {
    "en": re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+\.[0-9]+"),
    "id": re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?|[0-9]+,[0-9]+"),
}
# A time of day and a version look like an English decimal.
_LABEL = re.compile(
    r"[0-9]{1,2}\.[0-5][0-9] ?(?:[ap]\.?m|GMT|UTC|WIB|WITA?|local time|o'clock)\b"
    r"|[0-9]+\.0(?![0-9]| ?(?:%|per|[mb]illion|trillion))"
)
_SWAPPED = str.maketrans(".,", ",.")


def number_key(number: str) -> str:
    """The same for `1,250.5`, `1.250,5` and `1250.5`."""
    return re.sub(r"[.,](?=[0-9]{3}(?![0-9]))", "", number).replace(",", ".")


def numbers_in_source(text: str, source: str) -> tuple[int, int]:
    """How many of the numbers in `text` the source has, and how many there are."""
    known, found = set(map(number_key, _NUMBER.findall(source))), _NUMBER.findall(text)
    return sum(number_key(number) in known for number in found), len(found)


def localized(text: str, language: Language) -> str:
    """With its quantities marked as the other language marks them, and so of the same length."""

    def marked(number: re.Match[str]) -> str:
        label = _LABEL.match(text, number.start())
        quantity = _QUANTITY[language].fullmatch(number[0]) and not label
        return number[0].translate(_SWAPPED) if quantity else number[0]

    return _NUMBER.sub(marked, text)


def hide_numbers(sentence: str, language: Language) -> tuple[str, dict[str, str]]:
    """Put a two-digit stand-in for each long number, as a pointer copies those reliably.

    Also returns what each stands for, as the other language writes it.
    """
    # Above 31, so that none is taken for a day.
    unused = (str(n) for n in range(32, 100) if str(n) not in sentence)
    hidden: dict[str, str] = {}
    converted = localized(sentence, language)

    def hide(match: re.Match[str]) -> str:
        if _PLAIN.fullmatch(match[0]) or not (stand_in := next(unused, None)):
            return match[0]
        hidden[stand_in] = converted[match.start() : match.end()]
        return stand_in

    return _NUMBER_OR_DATE.sub(hide, sentence), hidden


def restore_numbers(translation: str, source: str, hidden: dict[str, str]) -> str:
    """`source` is the text with the stand-ins."""
    # A number that followed a sign such as `$` has no space of its own.
    spaced = _GLUED.sub(lambda m: m[0] if m[0] in source else f"{m[1]} {m[2]}", translation)
    return re.sub(r"[0-9]+", lambda match: hidden.get(match[0], match[0]), spaced)
