"""Amounts in English and Indonesian: a number with its sign, magnitude and currency or unit."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import regex

from ringkas.config.base import Language, other_language
from ringkas.text.number_words import CARDINALS
from ringkas.text.numbers import localized, number_key


class Term(NamedTuple):
    """A row of `measures.tsv`. Each language's first form is the one to write."""

    kind: str  # magnitude, currency, unit or time
    en: tuple[str, ...]
    id: tuple[str, ...]
    symbols: tuple[str, ...]

    def forms(self, language: Language) -> tuple[str, ...]:
        return self.en if language == "en" else self.id


with Path(__file__).with_name("measures.tsv").open(encoding="utf-8") as _table:
    _TERMS = [
        Term(kind, *(tuple(filter(None, cell.split("|"))) for cell in cells))
        for kind, *cells in list(csv.reader(_table, delimiter="\t"))[1:]
    ]
_MAGNITUDES = [term for term in _TERMS if term.kind == "magnitude"]
_MEASURES = [term for term in _TERMS if term.kind != "magnitude"]
# These are magnitudes only in an amount of something: `$3m` and `3m tonnes`, but not `3m wide`.
_INITIALS = {"en": "kmbt", "id": "k-mt"}
_RANGE = regex.compile(r" ?[-–] ?| (?:to|and|or|hingga|sampai|dan|atau|menjadi|ke) ")
_LONGEST_NUMBER = 24  # characters; a longer one has no value that anybody spells out


@dataclass(frozen=True)
class Amount:
    start: int
    text: str
    number: str  # as it is written, in digits or in words
    key: str  # the same in both languages
    negative: bool
    magnitude: Term | None
    measure: Term | None
    symbol: str  # of the measure, if it is not written as a word
    range_end: "Amount | None" = None  # `10 percent` for the 5 of `5 to 10 percent`

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def in_digits(self) -> bool:
        return self.number[0].isdigit()

    @property
    def is_bare(self) -> bool:
        """A time alone is no measure: `aged 45` is `45 tahun`."""
        untimed = self.measure and self.measure.kind != "time"
        return not (self.negative or self.magnitude or untimed)

    @property
    def is_abbreviated(self) -> bool:
        """As `$4.2bn` is."""
        full = (self.magnitude.en[0], self.magnitude.id[0]) if self.magnitude else ("",)
        return not any(form in self.text.lower() for form in full)

    @property
    def values(self) -> set[str]:
        """Its number, and what that comes to with its magnitude."""
        if not self.magnitude or self.key.count(".") > 1 or len(self.key) > _LONGEST_NUMBER:
            return {self.key}
        total = Decimal(self.key) * 1000 ** (_MAGNITUDES.index(self.magnitude) + 1)
        return {self.key, f"{total.normalize():f}"}

    def agrees_with(self, other: "Amount") -> bool:
        return any(a._equals(b) for a in self._readings() for b in other._readings())

    def _readings(self) -> list["Amount"]:
        if not (end := self.range_end):
            return [self]
        magnitude, measure = self.magnitude or end.magnitude, self.measure or end.measure
        return [
            self,
            *(replace(self, magnitude=m, measure=measure) for m in (self.magnitude, magnitude)),
        ]

    def _equals(self, other: "Amount") -> bool:
        kinds = {measure and measure.kind for measure in (self.measure, other.measure)}
        return (
            self.negative == other.negative
            and max(self.values, key=_size) == max(other.values, key=_size)
            and (self.measure == other.measure or kinds == {None, "time"})
        )

    def translated(self, to: Language) -> str:
        """As the language `to` writes it."""
        number = localized(self.number, other_language(to)) if self.in_digits else self.key
        if not self.in_digits and int(self.key) < 10:
            number = next(word for word, n in CARDINALS[to].items() if n == int(self.key))
        text = f"{number} {self.magnitude.forms(to)[0]}" if self.magnitude else number
        if self.measure and self.measure.kind == "currency" and self.symbol:
            is_code = self.symbol.isalpha() and self.symbol.isupper()
            text = f"{self.symbol} {text}" if is_code else self.symbol + text
        elif self.symbol:
            text += " " * self.symbol[0].isalpha() + self.symbol
        elif self.measure:
            text += f" {self.measure.forms(to)[0]}"
        return "-" * self.negative + text


def _size(value: str) -> int:
    return len(value.partition(".")[0])


@cache
def _forms(language: Language) -> tuple[dict[str, Term], dict[str, Term], dict[str, Term]]:
    """The magnitudes, the measures' words and their symbols, by their lowercased forms."""
    magnitudes = {form: term for term in _MAGNITUDES for form in term.forms(language)}
    words = {form.lower(): term for term in _MEASURES for form in term.forms(language)}
    return magnitudes, words, {form.lower(): term for term in _MEASURES for form in term.symbols}


@cache
def _pattern(language: Language) -> regex.Pattern[str]:
    magnitudes, words, symbols = _forms(language)
    currencies = [form for term in _MEASURES if term.kind == "currency" for form in term.symbols]
    after_a_large_number = r"(?<=(?:lion|sand|bn|ribu|juta|iar|iun|000)\ )"  # `won` is no verb
    measure = rf"(?:(?!won\b)|{after_a_large_number})(?:\L<words>|\L<symbols>)(?![\w$])"
    initials = _INITIALS[language].replace("-", "")
    return regex.compile(
        rf"""(?P<sign>(?<![^\s(])(?<![0-9%]\ )[-−]|\bminus\ )?
        (?:(?:(?<!\w)|(?=\W))(?P<prefix>\L<currencies>)\ ?)?
        (?P<number>[0-9]++(?:[.,][0-9]++)*+|\b\L<cardinals>\b)
        (?:[ -]?(?P<magnitude>\L<magnitudes>|[{initials}](?(prefix)|(?=\ {measure})))\b)?
        (?:[ -]?(?(prefix)(?=dol|rupiah|euro))(?P<measure>{measure}))?""",
        regex.IGNORECASE | regex.VERBOSE | regex.V0,
        currencies=currencies,
        cardinals=list(CARDINALS[language]),
        magnitudes=list(magnitudes),
        words=list(words),
        symbols=list(symbols),
    )


def find_amounts(text: str, language: Language) -> list[Amount]:
    """Every number of `text`, with what it counts if that is a known measure."""
    amounts = [_amount(match, language) for match in _pattern(language).finditer(text)]
    for index, (first, second) in enumerate(pairwise(amounts.copy())):
        if _RANGE.fullmatch(text, first.end, second.start):
            amounts[index] = replace(amounts[index], range_end=second)
            if first.symbol and first.measure and first.measure.kind == "currency":
                amounts[index + 1] = replace(second, range_end=first)
    return amounts


def _amount(match: regex.Match[str], language: Language) -> Amount:
    magnitudes, words, symbols = _forms(language)
    number, written = match["number"], match["measure"] or match["prefix"] or ""
    if "$" in (match["prefix"] or "") and words.get(written.lower()) == symbols["$"]:
        written = match["prefix"]  # which says more, in `US$5 dollars`
    magnitude = (match["magnitude"] or "").lower()
    if len(magnitude) == 1:
        magnitude = _MAGNITUDES[_INITIALS[language].index(magnitude)].forms(language)[0]
    measure = symbols.get(written.lower()) or words.get(written.lower())
    symbol = written if written.lower() in symbols else ""
    return Amount(
        match.start(),
        match[0],
        number,
        number_key(number) if number[0].isdigit() else str(CARDINALS[language][number.lower()]),
        bool(match["sign"]),
        magnitudes.get(magnitude),
        measure,
        symbol,
    )


def by_value(amounts: Iterable[Amount]) -> dict[str, list[Amount]]:
    """Without those that repeat an earlier one's words, so that comparing them stays linear."""
    found: dict[str, dict[tuple[str, str], Amount]] = {}
    for amount in amounts:
        for value in amount.values:
            key = (amount.text, amount.range_end.text if amount.range_end else "")
            found.setdefault(value, {}).setdefault(key, amount)
    return {value: list(distinct.values()) for value, distinct in found.items()}
