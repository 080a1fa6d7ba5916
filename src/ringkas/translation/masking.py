"""Stand-ins for what a translator must not change, and mending what it changed all the same."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple, Self

from ringkas.config.base import Language, other_language
from ringkas.text.amounts import Amount, find_amounts
from ringkas.text.numbers import localized
from ringkas.text.verbatim import Span, verbatim_spans
from ringkas.translation.faults import Facts, find_faults, lost_names

# Every translator copies these, and builds a sound sentence around them.
_NAMES = "Johnson Wilson Thompson Anderson Williams Robert Michael David Richard Thomas"
_FIRST_NUMBER = 32  # so that none is taken for a day
_CONTEXT = 20  # characters after a number, which tell a time of day from a decimal
_SLACK = 3  # characters, about half a word
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+")
# After any other word, a measure in the translation may be that word's translation.
_COUNTS_NOTHING = re.compile(
    r"(?i)\W*$|\s*[^\w\s-]| (?:to|from|in|on|at|by|for|of|and|or|per|last|this|a|the|after|while"
    r"|ke|dari|di|pada|dan|atau|untuk|menjadi|hingga)\b"
)


class Translation(NamedTuple):
    text: str
    retranslated: bool = False  # its first translation had a fault
    faults: tuple[str, ...] = ()  # that it still has, such as `loses the number 45`

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        text = " ".join(part.text for part in parts if part.text)
        faults = tuple(fault for part in parts for fault in part.faults)
        return cls(text, any(part.retranslated for part in parts), faults)


class Masked:
    """A sentence as a back end is to read it, with stand-ins for some kinds of its parts."""

    def __init__(
        self,
        sentence: str,
        to: Language,
        spans: bool = True,
        amounts: bool = False,
        names: Collection[str] = (),
    ) -> None:
        self._sentence, self._to, language = sentence, to, other_language(to)
        self._spans = verbatim_spans(sentence, language)
        rest = _replaced(sentence, ((span.start, span.end, "") for span in self._spans))
        self._source = Facts(rest, language)
        hiding = [*self._spans] if spans else []
        for amount in find_amounts(sentence, language) if spans else []:
            if amount.is_abbreviated or (amounts and not amount.is_bare):
                hiding.append(Span(amount.start, amount.end, amount.translated(to), "digits"))
        hiding += [
            Span(*m.span(), m[0], "name") for m in _TOKEN.finditer(sentence) if m[0] in names
        ]
        text, self._hidden = _with_stand_ins(sentence, hiding)
        self.request = text if self._source.words or self._source.amounts else ""
        self._read = self._source if text == rest else Facts(text, language)

    def stronger(self, translation: str) -> Self | None:
        """With the amounts hidden, and the names that `translation` lost, if there are any."""
        names = lost_names(self._source, Facts(translation, self._to))
        mask = type(self)(self._sentence, self._to, amounts=True, names=set(names))
        return mask if mask.request != self.request else None

    def restore(self, output: str) -> Translation:
        """What the back end's output for `request` stands for."""
        if not self.request:
            return Translation(" ".join(self._sentence.split()))
        text = _TOKEN.sub(lambda m: self._hidden.get(m[0].lower(), m[0]), self._mended(output))
        lost = self._without_spans(text)[1]
        return Translation(_inserted(text, lost, len(self._sentence)), faults=self.faults(text))

    def faults(self, translation: str) -> tuple[str, ...]:
        rest, lost = self._without_spans(translation)
        # Emoji have no grammar, so their place in the source is as good as any.
        misplaced = [f"may misplace {span.text}" for span in lost if span.kind != "emoji"]
        return (*find_faults(self._source, Facts(rest, self._to)), *misplaced)

    def _without_spans(self, text: str) -> tuple[str, list[Span]]:
        """And the spans that `text` lacks."""
        written = verbatim_spans(text, self._to) if self._spans else []
        found, lost = Counter(span.text for span in written), []
        rest = _replaced(text, ((span.start, span.end, "") for span in written))
        for span in self._spans:
            if found[span.text]:
                found[span.text] -= 1
            elif span.kind != "emoji" and span.text in rest:  # it is there, but in other company
                rest = rest.replace(span.text, " ", 1)
            else:
                lost.append(span)
        return rest, lost

    def _mended(self, output: str) -> str:
        """With the source's amount wherever its number has another sign, magnitude or measure."""
        edits = []
        verbatim = {p for s in verbatim_spans(output, self._to) for p in range(s.start, s.end)}
        for written in find_amounts(output, self._to):
            originals = [a for a in self._read.counterparts(written) if a.key == written.key]
            if not originals or written.start in verbatim:
                continue
            agreeing = next(filter(written.agrees_with, originals), None)
            if written.key in self._hidden and not self._translates_a_time(written):
                edits.append((written.start, written.end, originals[0].translated(self._to)))
            elif agreeing:
                edits.append((written.start, written.end, self._remarked(written, agreeing)))
            elif len(originals) == 1 and self._overrules(originals[0], written):
                edits.append((written.start, written.end, originals[0].translated(self._to)))
        return _replaced(output, edits)

    def _translates_a_time(self, written: Amount) -> bool:
        """`32 last year` becomes `32 tahun lalu`, which only looks like 32 years."""
        if not written.measure or written.measure.kind != "time":
            return False
        return any(form in self._read.words for form in written.measure.forms(self._read.language))

    def _remarked(self, written: Amount, original: Amount) -> str:
        """A copied `1,250` would be one and a quarter in Indonesian."""
        text = written.text
        if written.magnitude and self._to == "id":
            standard, *misspelt = written.magnitude.id  # `miliar`, and not `milyar`
            text = _TOKEN.sub(lambda m: standard if m[0] in misspelt else m[0], text)
        if written.symbol.lower() == original.symbol.lower():
            text = text.replace(written.symbol, original.symbol)
        if written.number != original.number:
            return text
        start = original.start + original.text.index(original.number)
        onwards = self._read.text[start : original.end + _CONTEXT]
        marked = localized(onwards, self._read.language)[: len(original.number)]
        return text.replace(written.number, marked, 1)

    def _overrules(self, original: Amount, written: Amount) -> bool:
        """A measure that is merely missing may have moved, so it is not put back."""
        if original.key == "1" and not original.in_digits:
            return False
        if original.measure:
            return bool(written.measure) and not self._translates_a_time(written)
        return not written.is_bare and bool(_COUNTS_NOTHING.match(self._read.text, original.end))


def _with_stand_ins(sentence: str, spans: list[Span]) -> tuple[str, dict[str, str]]:
    """Also returns each span's text by its lowercased stand-in. Emoji are simply left out."""
    taken = {token.lower() for token in _TOKEN.findall(sentence)}
    numbers = (str(number) for number in count(_FIRST_NUMBER) if str(number) not in taken)
    names = (name for name in _NAMES.split() if name.lower() not in taken)
    hidden, edits, end = {}, [], 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.start >= end:
            stand_in, end = "", span.end
            if span.kind != "emoji":
                stand_in = (span.kind == "name" and next(names, "")) or next(numbers)
                hidden[stand_in.lower()] = span.text
            edits.append((span.start, span.end, stand_in))
    return _replaced(sentence, edits), hidden


def _replaced(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Edits come in order. What is put in is kept apart from a letter or digit beside it."""
    parts, position = [], 0
    for start, end, new in edits:
        if new != text[start:end]:
            before, after = text[start - 1 : start].isalnum(), text[end : end + 1].isalnum()
            kept = text[position:start]
            parts += [kept if new or after else kept.rstrip(), " " * before, new, " " * after]
            position = end
    return " ".join("".join([*parts, text[position:]]).split())


def _inserted(text: str, spans: list[Span], source_length: int) -> str:
    """Each span about as far into `text` as it was into its source, but not after a number."""
    if not spans:
        return text
    gaps = [0, *(m.start() for m in re.finditer(r"(?<![0-9]) ", text)), len(text.rstrip(".!?"))]
    room = max(1, source_length - sum(span.end - span.start + 1 for span in spans))
    parts, position, skipped = [], 0, 0
    for span in spans:
        wanted = (span.start - skipped) * len(text) // room - _SLACK
        gap = gaps[min(bisect_left(gaps, wanted, lo=span.start > 0), len(gaps) - 1)]
        gap = len(text) if span.end == source_length else max(gap, position)
        parts += [text[position:gap], f" {span.text}", " " * (gap == 0)]
        position, skipped = gap, skipped + span.end - span.start + 1
    return " ".join("".join([*parts, text[position:]]).split())
