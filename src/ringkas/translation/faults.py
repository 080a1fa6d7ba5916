"""The facts that a translation can be seen to have changed: amounts, names, negations and words."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice

import regex

from ringkas.config.base import Language, other_language
from ringkas.text.amounts import Amount, by_value, find_amounts
from ringkas.text.number_words import IMPLIED_NUMBERS
from ringkas.text.word_frequency import is_name, is_word, loanword_stem, zipf

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_OPENS_A_SENTENCE = regex.compile(r"(?<=^\W{0,4}|[.!?:]\W{1,4}|[\"“‘(]|\s')")
_TIME = re.compile(r"(?<![0-9])([0-9]{1,2})[.:]([0-9]{2})(?![0-9])")
_UNREADABLE = re.compile("[⁇�]")
_CALENDAR = {
    "en": "monday tuesday wednesday thursday friday saturday sunday january february march april "
    "may june july august september october november december",
    "id": "senin selasa rabu kamis jumat sabtu minggu januari februari maret april "
    "mei juni juli agustus september oktober november desember",
}
_NEGATION = {
    "en": re.compile(
        r"(?i)\b(?:not|no(?!\.? ?[0-9])|never|none|nobody|nothing|nowhere|neither|cannot|without)\b"
        r"|n['’]t\b"
    ),
    "id": re.compile(r"(?i)\b(?:tidak|tak|bukan|belum|jangan|tanpa|tiada|e?nggak)(?:lah|kah)?\b"),
}
# A negation can be translated as one of these, but they need not be translated as a negation.
_IMPLIED_NEGATION = {
    "en": re.compile(
        r"(?i)\b(?:un(?!der|i[otvf])\w{3}|non|in(?:ab|ac|ad|ap|cap|comp|cons|cor|def|dep|dir|ef|eq|ev"
        r"|ex|form[a]l|hum|just|nocen|sec|sig|st[a]b|suf|val|vis)|im(?:poss|pati|prop|mor|mun|part|bal"
        r"|perf)|il(?:leg|lic|lit)|irre|dis(?:a|b|h|l|o|r|s|c[o])|mis|fail|refus|den[iy]|declin|lack"
        r"|absen|hardly|barely|rarely|scarcely|yet|nor\b|neither|instead|rather|little|few|free|avoid"
        r"|prevent|ban|regardless|wrong|doubt|poor|only|until)|\wless(?:ly|ness)?\b"
    ),
    "id": re.compile(
        r"(?i)\b(?:ketidak|ketiada|non|nir|tuna|gagal|kegagalan|(?:me|di)?(?:[nt]olak|m?bantah|larang)"
        r"|menyangkal|kurang|kekurangan|mustahil|jarang|enggan|batal|bebas|nihil|gak\b|bukannya|alih"
        r"|maupun|hanya|baru|sulit|masih|tetap|tidaknya)"
    ),
}
_OPENERS = set(
    "a an the this that these it he she they we i in on at but and if there his her their after "
    "ia dia mereka kami saya ini itu di pada dan namun jika".split()
)
_ALWAYS_CAPITALIZED = {"anda", "tuhan"}
_COMMON = 4.5  # on the Zipf scale
_ALIKE = 0.7  # `Iraq` and `Irak`, or `Indonesian` and `Indonesia`
_MOST_COMPARED = 60  # words, so that the work stays linear in a sentence's length


class Facts:
    """Of one sentence."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.amounts = find_amounts(text, language)
        self.by_value = by_value(self.amounts)
        self.words = dict.fromkeys(word.lower() for word in _WORD.findall(text))

    @cached_property
    def capitalized(self) -> list[str]:
        """A sentence's first word counts only if it is a name that both languages use."""
        in_amounts = {place for a in self.amounts for place in range(a.start, a.end)}
        found = (
            match[0]
            for match in _WORD.finditer(self.text)
            if match[0][0].isupper() and len(match[0]) > 1 and match.start() not in in_amounts
            if not _OPENS_A_SENTENCE.match(self.text, match.start())
            or (
                zipf(match[0].lower(), other_language(self.language)) > 0
                and is_name(match[0].lower(), self.language)
            )
        )
        return list(dict.fromkeys(found))

    @cached_property
    def _numbers(self) -> set[str]:
        implied = IMPLIED_NUMBERS[self.language]
        digits = {run.lstrip("0") for run in re.findall("[0-9]+", self.text)}
        digits |= {"".join(time).lstrip("0") for time in _TIME.findall(self.text)}
        return digits | {str(implied[word]) for word in self.words if word in implied}

    def counterparts(self, amount: Amount) -> list[Amount]:
        """Those with the same number as an amount of the other sentence."""
        found = (each for value in sorted(amount.values) for each in self.by_value.get(value, []))
        return list({each.start: each for each in islice(found, _MOST_COMPARED)}.values())

    def implies(self, amount: Amount) -> bool:
        """As `twice` implies 2, `a` implies 1, and `10:30` implies `10.30`."""
        if not amount.is_bare:
            return amount.key == "1" and not amount.in_digits
        time = _TIME.fullmatch(amount.key)
        digits = "".join(time.groups()) if time else amount.key
        return digits.lstrip("0") in self._numbers or digits.lstrip("0") in ("", "1")

    def resembles(self, word: str) -> bool:
        word, others = word.lower(), islice(self.words, _MOST_COMPARED)
        matchers = (SequenceMatcher(None, other[:20], word[:20]) for other in others)
        return word in self.words or any(
            matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE for matcher in matchers
        )


def find_faults(source: Facts, translation: Facts) -> list[str]:
    """Each in a few words, such as `loses the number 45`."""
    if source.words and not translation.words:
        return ["is empty"]
    faults = [
        *_amount_faults(source, translation, "loses"),
        *_amount_faults(translation, source, "adds"),
        *(f"loses the name {name}" for name in lost_names(source, translation)),
        *(f"adds the name {name}" for name in _added_names(source, translation)),
        *_negation_faults(source, translation, "loses"),
        *_negation_faults(translation, source, "adds"),
        *(f"has the non-word {word}" for word in _non_words(source, translation)),
    ]
    return list(dict.fromkeys(faults))


def _amount_faults(one: Facts, other: Facts, verb: str) -> Iterator[str]:
    for amount in one.amounts:
        counterparts = other.counterparts(amount)
        if any(map(amount.agrees_with, counterparts)):
            continue
        if counterparts and (amount.key != "1" or amount.in_digits):
            before, after = (amount, counterparts[0])[:: 1 if verb == "loses" else -1]
            yield f"turns {before.text} into {after.text}"
        elif not other.implies(amount):
            yield f"{verb} the number {amount.text}"


def lost_names(source: Facts, translation: Facts) -> list[str]:
    """Names that should have been copied, and days and months that should have been translated."""
    calendar = _calendar(source.language)
    return [
        word
        for word in source.capitalized
        if word.lower() not in translation.words
        if (
            calendar[word.lower()] not in translation.words
            if word.lower() in calendar
            else is_name(word.lower(), source.language)
            and not translation.resembles(word)
            and not _may_be_translated(word, source, translation)
        )
    ]


def _calendar(language: Language) -> dict[str, str]:
    names = (_CALENDAR[each].split() for each in (language, other_language(language)))
    return dict(zip(*names, strict=True))


def _may_be_translated(word: str, source: Facts, translation: Facts) -> bool:
    """As `United` is in `Amerika Serikat`: it is common, and the translation has a new name."""
    return zipf(word.lower(), source.language) >= _COMMON and any(
        other.lower() not in source.words for other in translation.capitalized[:_MOST_COMPARED]
    )


def _added_names(source: Facts, translation: Facts) -> Iterator[str]:
    """A new capitalized word is a translation only if the source has one that was not copied."""
    calendar, dates = _calendar(translation.language), _calendar(source.language)
    capitalized = (word.lower() for word in _WORD.findall(source.text) if word[0].isupper())
    translated = any(
        word not in translation.words and word not in dates and word not in _OPENERS
        for word in capitalized
    )
    for name in translation.capitalized:
        if (word := name.lower()) in source.words or word in _ALWAYS_CAPITALIZED:
            continue
        if word in calendar:
            if source.words.keys().isdisjoint(calendar[word][:n] for n in (3, 4, 9)):  # or `Sept.`
                yield name
        elif not (translated or translation.text.startswith(name) or source.resembles(name)):
            yield name


def _negation_faults(one: Facts, other: Facts, verb: str) -> Iterator[str]:
    stated = len(_NEGATION[one.language].findall(one.text))
    possible = (each[other.language].findall(other.text) for each in (_NEGATION, _IMPLIED_NEGATION))
    if stated > sum(map(len, possible)):
        yield f"{verb} a negation"


def _non_words(source: Facts, translation: Facts) -> Iterator[str]:
    yield from Counter(_UNREADABLE.findall(translation.text)) - Counter(source.text)
    new = [w for w in translation.words if w not in source.words]
    if unlisted := [word for word in new if not is_word(word, translation.language)]:
        stems = set(map(loanword_stem, source.words))
        yield from (word for word in unlisted if loanword_stem(word) not in stems)
