"""What the line breaks of plain text mean: a paragraph, a list's item, a heading, or nothing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ringkas.text.datelines import without_dateline
from ringkas.text.labels import LABEL
from ringkas.text.sentences import CLOSING, OPENING, Stops, opens_sentence, starts_lowercase
from ringkas.text.wordlists import LINKING_WORDS

_MARKER = re.compile(r"(?:[•●▪■◦‣►✓]|[-–*+·](?= )|\(?(?P<place>\d{1,2}|[a-z])[.)](?= )) *(?=\S)")
_INLINE_NUMBER = re.compile(r"(?:^| )(?=(\d{1,2})[.)] [^\W\d])")
_INLINE_LIST = re.compile(r"(?:^|: )1[.)] (?![a-z])")  # in lowercase, it is one sentence
_WORD = re.compile(r"\w+")
_ASIDE = re.compile(r"\([^()]*+\)")
_MAX_HEADING_WORDS = 20
_NARROWEST = 25  # characters; no page is wrapped to fewer


class Block(NamedTuple):
    """A paragraph, an item of a list, or a heading."""

    sentences: list[str]
    marker: str = ""  # the bullet or number of an item

    def as_written(self) -> list[str]:
        return [self.marker + self.sentences[0], *self.sentences[1:]]


def is_finished(text: str) -> bool:
    return text.rstrip(CLOSING).endswith((".", "!", "?", "…"))


def is_title_case(text: str) -> bool:
    """As headlines and names are written. A long one may have a short word in lowercase."""
    tokens = text.split()
    lower = [word for word in tokens if starts_lowercase(word) and word not in LINKING_WORDS]
    return text != text.lower() and len(lower) <= len(tokens) // 7 and len("".join(lower)) < 5


def blocks(text: str) -> list[Block]:
    stops = Stops(text)
    lines = [part for line in text.splitlines() for part in _inline_items(line.strip())]
    markers = _markers(lines)
    margin = _Margin.of(lines, markers, stops)
    found: list[tuple[list[str], str]] = []
    for above, line, marker in zip(["", *lines], lines, markers, strict=False):
        if not line:
            continue
        if above and not marker:
            held, item = found[-1]
            if _continues(above, line, stops, margin, len(held) == 1, bool(item)):
                held.append(line)
                continue
        found.append(([line[len(marker) :]], marker))
    return [Block(list(stops.split(" ".join(held))), marker) for held, marker in found]


def _inline_items(line: str) -> Iterator[str]:
    """Part a list that lost its line breaks: `syarat: 1. Punya KTP. 2. Tinggal di desa.`"""
    cuts = [0]
    if first := _INLINE_LIST.search(line):
        for number in _INLINE_NUMBER.finditer(line, first.start()):
            if int(number[1]) == len(cuts):
                cuts.append(number.end())
    if len(cuts) < 3:
        cuts = (
            [0, *(bullet.end() for bullet in re.finditer(" (?=• )", line))]
            if ": •" in line
            else [0]
        )
    return (line[start:end].rstrip() for start, end in pairwise([*cuts, len(line)]))


def _markers(lines: list[str]) -> list[str]:
    """Each line's bullet or number. Wrapping can put a lone dash or number there too."""
    matches = list(map(_MARKER.match, lines))
    places = [_place(match) if match else None for match in matches]
    taken, bullets = set(places), places.count(0)

    def is_listed(above: str, place: int | None) -> bool:
        if place:
            return place + 1 in taken or (place > 1 and place - 1 in taken)
        return bullets > 1 or not above or above.endswith(":") or is_finished(above)

    return [
        match[0] if match and is_listed(above, place) else ""
        for above, match, place in zip(["", *lines], matches, places, strict=False)
    ]


def _place(marker: re.Match[str]) -> int:
    """Consecutive for consecutive items, and 0 for a bullet."""
    place = marker["place"] or "0"
    return int(place) if place.isdigit() else 100 + ord(place)


class _Margin(NamedTuple):
    width: int | None  # if some line plainly breaks off in mid-sentence
    punctuated: bool  # most lines hold the end of a sentence

    @classmethod
    def of(cls, lines: list[str], markers: list[str], stops: Stops) -> "_Margin":
        broken = [
            len(above)
            for (above, below), marker in zip(pairwise(lines), markers[1:], strict=True)
            if above and not marker and starts_lowercase(below) and not is_finished(above)
        ]
        filled = list(filter(None, lines))
        ending = sum(is_finished(line) or ". " in line for line in filled)
        return cls(max(broken) if broken and stops.cased else None, 2 * ending >= len(filled))


def _continues(
    above: str, line: str, stops: Stops, margin: _Margin, starts_block: bool, in_item: bool
) -> bool:
    """Whether only the page's width parts the two lines."""
    last, first = above.rsplit(maxsplit=1)[-1], line.split(maxsplit=1)[0]
    wrapped, reach = margin.width is not None, len(above) + 1 + len(first)
    if LABEL.match(line) or (starts_block and LABEL.match(above) and not starts_lowercase(line)):
        return False
    if is_finished(above):
        return wrapped or stops.is_title(last) or (last[-1] != "." and starts_lowercase(line))
    if last in LINKING_WORDS or last.endswith((",", "-", "–")):
        return True
    if without_dateline(line) != line:
        return False
    if starts_lowercase(line):
        return True
    # A line is wrapped only where the next word has no room on it.
    if margin.width and _NARROWEST <= margin.width < reach < 1.5 * margin.width + len(first):
        return not (starts_block and opens_sentence(first) and _is_echoed(above, line))
    if last.endswith(":"):
        return line[0] in OPENING
    if opens_sentence(first) or not (wrapped or (margin.punctuated and not in_item)):
        return False
    nearly_full = reach > 0.75 * len(line)
    if not starts_block or ". " in above:
        return wrapped or nearly_full
    # A name seldom opens a line alone after a word in lowercase, where a sentence often does.
    lone_capital = last.islower() and first.istitle() and line.partition(" ")[2][:1].islower()
    if _is_echoed(above, line) or (lone_capital and not wrapped and above.count(" ") > 4):
        return False
    return reach > len(line) and not above.isupper() if is_title_case(above) else nearly_full


def _is_echoed(headline: str, story: str) -> bool:
    said = set(_WORD.findall(headline.lower())) - LINKING_WORDS
    return 5 * len(said.intersection(_WORD.findall(story.lower()))) >= 2 * len(said)


def without_headings(article: list[Block]) -> list[Block]:
    """Without headline, subheadings or signature. Any other line that lacks its stop stays."""
    finished = [is_finished(block.sentences[0]) for block in article]
    kept: list[Block] = []
    introduced = False  # by a colon, as a list without bullets is
    for index, block in enumerate(article):
        text, is_last = block.sentences[0], index == len(article) - 1
        if finished[index] or block.marker or text.endswith(":") or introduced:
            introduced = not finished[index] or block.sentences[-1].endswith(":")
            heading = False
        elif (length := len(text.split())) > _MAX_HEADING_WORDS:
            heading = False
        elif is_last:
            name = _ASIDE.sub("", text).strip()
            heading = bool(kept) and finished[index - 1] and length < 9 and _is_name(name)
        elif kept:
            alone = finished[index - 1] and finished[index + 1]
            heading = alone and (is_title_case(text) or (length < 3 and _is_name(text.title())))
        elif index == 0 and not is_title_case(text) and any(finished[1:3]):
            story = " ".join(s for later in article[1:4] for s in later.sentences)
            heading = (length < 6 and finished[1]) or _is_echoed(text, story)
        else:
            heading = is_title_case(text) and not is_title_case(article[-1].sentences[0][:200])
        if not heading:
            kept.append(block)
    return kept


def _is_name(text: str) -> bool:
    return not text or (is_title_case(text) and not any(map(str.isdigit, text)))
