"""Sentence splitting for English, Indonesian and Vietnamese news, cased or cleaned.

General-purpose splitters cut after `Jl.` and `TP.`, and keep a quotation of several sentences in
one piece, which a sentence-level translator would then shorten. docs/input.md compares them.
"""

import re
from collections.abc import Callable, Iterator

from ringkas.text import wordlists

OPENING, CLOSING = "\"'“‘([", "\"'”’)]"
_CONTEXT = 120  # characters on each side of a stop that may decide it
_VIETNAMESE_LETTER = re.compile("[ăđơư\u1ea0-\u1ef9]")
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")
_STOP = re.compile(r"[.!?…][\"'”’)\]]*+ (?![.,;:!?)\]”])")
_WORD = re.compile(r"[^\W\d_]*")
_INITIALS = re.compile(r"(?:(?:[^\W\d_ýởạôỉừ]|[CGKNPT]h|Ngh?|Tr|Gi)\.-?)+")
_DEGREE = re.compile(r"(?:S|M|A|B|Ph|Sp)\.(?:[A-Z]\.?){0,2}[A-Z][a-z]{0,3}[,.]?|MBA[,.]?")
_SHORT_DEGREES = frozenset("S.H. S.E. S.T. S.P. S.S. S.I.K. S.I.P. M.M. M.H. M.T. M.A.".split())
_INDONESIAN_NOUN = re.compile(r"[PK]e[a-z]{4,}[^m]an|[A-Z][a-z]{3,}nya")
_ENGLISH_PLURAL = re.compile(r"(?!Marines|States|Forces|Airways|Customs)[A-Z][a-z]+[^su]s")
_OPEN_QUOTATION = re.compile(r"(?:“|(?<!\S)\")[^\"“”]*+$")

# What a stop that lacks its space may be part of: an address, a site or a file.
_GLUED = re.compile(r"[.!?…](?<!\d\.(?=\d))([\"”’)\]]{0,2})(?=[\"“(]?[^\W_a-z])")
_COUNT = re.compile(r"[1-9][\d.,]*%? \w")
_ADDRESS_BEFORE = re.compile(r"://|www\.|\.[a-z]{2,3}/|^[@#]")
_ADDRESS_AFTER = re.compile(
    r"[\w.-]*@|[A-Z]\w*/\d|AI\b|(?i:com?|net|org|id|vn|tv|io|gov?|edu|js|pdf|docx?|xlsx?|jpe?g|png"
    r"|apk|exe|html?)\b(?!-)"
)


def opens_sentence(token: str) -> bool:
    """Whether it is a word that has its capital only at the start of a sentence."""
    word = token.lstrip(OPENING).partition("’")[0].partition("'")[0].rstrip(",:")
    return word in wordlists.OPENERS or bool(_INDONESIAN_NOUN.fullmatch(word))


def starts_lowercase(text: str) -> bool:
    """`iPhone` does not."""
    text = text.lstrip(OPENING)
    return text[:1].islower() and not text[1:2].isupper()


class Stops:
    """Tells the marks that end a sentence in one text from those that do not."""

    def __init__(self, text: str) -> None:
        self.cased = text != text.lower()
        self._vietnamese = not text.isascii() and bool(_VIETNAMESE_LETTER.search(text))
        self._titles = wordlists.TITLES_IN_VIETNAMESE if self._vietnamese else wordlists.TITLES

    def split(self, paragraph: str) -> Iterator[str]:
        paragraph, start = " ".join(paragraph.split()), 0
        for stop in _STOP.finditer(paragraph):
            end = stop.end()
            before = paragraph[max(start, end - _CONTEXT) : end - 1]
            if self.ends_sentence(before, paragraph[end : end + _CONTEXT]):
                yield paragraph[start : end - 1]
                start = end
        if paragraph:
            yield paragraph[start:]

    def is_title(self, token: str) -> bool:
        """Several may be joined, and to an initial, as in `PGS.TS.` and `Drs.H.`"""
        word = token.removesuffix(".").lower()
        if token == "V." or (self.cased and token.islower() and word in wordlists.ALSO_WORDS):
            return False
        first, *joined = word.split(".")
        return word in self._titles or (
            len(first) > 1
            and first in self._titles
            and all(len(p) == 1 or p in self._titles for p in joined)
        )

    def ends_sentence(self, before: str, after: str) -> bool:
        """`before` is the sentence up to a mark, and `after` is what follows the space."""
        if self.cased and starts_lowercase(after.lstrip("-–— ")):
            return False
        earlier, _, token = before.rpartition(" ")
        token = token.rpartition(",")[2].lstrip(OPENING)
        if token.endswith(".)") and self.is_title(token[:-1]):
            return False
        if token == "St." and opens_sentence(after.partition(" ")[0]):  # a street, and no saint
            return True
        if token.endswith(("..", "…")) or before.endswith(". ."):
            return self._ends_at_ellipsis(before, after)
        if not token.endswith("."):
            return token != "Yahoo!" and not (self.cased and _names_speaker(token, after))
        word = token[:-1].lower()
        if self.is_title(token) or (word in wordlists.BEFORE_A_NUMBER and after[:1].isdigit()):
            return False
        numbers_item = not earlier or (word == "1" and earlier.endswith(":"))
        if numbers_item and word.isdigit() and len(word) < 3 and self.cased:
            return False
        if "." in word or len(word) < 5:
            return self._ends_at_short_word(earlier, token, [*after.split(" ", 2), ""])
        return True

    def _ends_at_ellipsis(self, before: str, after: str) -> bool:
        if not self.cased:
            return True
        pause = _OPEN_QUOTATION.search(before) or after[:1].isdigit() or after.startswith("I ")
        return not pause and bool(before.strip(". …"))

    def _ends_at_short_word(self, earlier: str, token: str, after: list[str]) -> bool:
        previous, (following, second, *_) = earlier.rpartition(" ")[2], after
        initials = _INITIALS.fullmatch(token)
        degree = _DEGREE.fullmatch(token) and (
            not initials
            or (token in _SHORT_DEGREES and (previous.endswith(",") or previous.count(".") > 1))
        )
        if not (initials or degree or token[:-1].lower() in wordlists.AFTER_A_NAME):
            return True
        if not self.cased or following.startswith("(") or _INITIALS.fullmatch(following):
            return False
        if opens_sentence(following) or following.startswith(("“", '"')):
            return True
        if degree:
            return not _DEGREE.fullmatch(following)
        if previous.lower() in wordlists.BEFORE_A_LETTER:
            return True
        if token.lower() in ("a.m.", "p.m."):
            qualified = following.rstrip(",.") in wordlists.TIME_QUALIFIERS
            return following.istitle() and not qualified and earlier.count(" ") > 2
        if not (following[1:].islower() and second[:1].islower()):
            return False
        # A Vietnamese initial hides a given name, which comes last. A place has two capitals.
        if self._vietnamese:
            return True
        return previous == "the" and bool(_ENGLISH_PLURAL.fullmatch(following))

    def lacks_space(self, before: str, after: str) -> bool:
        """As `ends_sentence`, where nothing parts the two."""
        token, opening = before.rpartition(" ")[2], after.lstrip(OPENING)
        word = found[0] if (found := _WORD.match(opening)) else ""
        opener = word not in ("A", "I") and opens_sentence(opening.partition(" ")[0])
        if _ADDRESS_AFTER.match(after) or (_ADDRESS_BEFORE.search(token) and not opener):
            return False
        token = token.rpartition(",")[2]
        last = re.split(r"[./-]", token.rstrip(".!?…"))[-1].lstrip(OPENING)
        if not word:
            possible = len(last) > 2 and last[1:].islower() and bool(_COUNT.match(opening))
        elif not word[0].isupper():
            possible = False
        elif token[-1] != "." or token.endswith("..") or opener or opening != after:
            possible = True
        elif len(word) == 1:
            possible = len(last) > 1 and not last.isupper() and opening[1:2] in " '’"
        else:
            # Vietnamese names and places are often written as `T.Anh` and `H.Phú`.
            in_name = self._vietnamese and _INITIALS.fullmatch(f"{last}.")
            abbreviated = in_name or _DEGREE.fullmatch(token + word)
            possible = not abbreviated and not ("/" in token and last.isupper())
        return possible and (last.isdigit() or self.ends_sentence(before, after))


def _names_speaker(token: str, after: str) -> bool:
    """As after the question in `"Why?" Doe asked.`"""
    if not token.endswith(('?"', '!"', "?”", "!”", "?'", "!'", "?’", "!’")) or after[0] in OPENING:
        return False
    for word in after.lstrip("-–— ").split(" ", 6)[:6]:
        if word.lower().rstrip(".,") in wordlists.SPEECH_VERBS:
            return not after.startswith(("No ", "Nobody", "Tak ", "Tidak", "Không"))
        if len(word) > 5 and word.endswith("."):
            break
    return False


def split_sentences(text: str) -> list[str]:
    """Split at sentence ends and blank lines. Every word is kept, in order."""
    stops = Stops(text)
    return [sentence for part in _PARAGRAPH_BREAK.split(text) for sentence in stops.split(part)]


def with_spaces_after_stops(text: str) -> str:
    """Put back the space that scrapers lose between paragraphs: `sejak Senin.Warga harus`."""
    if not _GLUED.search(text):
        return text
    stops = Stops(text)
    return "\n".join(" ".join(_unglued(line, stops)) for line in text.split("\n"))


def _unglued(line: str, stops: Stops) -> Iterator[str]:
    start = end = 0
    quoting = False
    for stop in _GLUED.finditer(line):
        if (mark := line.rfind('"', end, stop.start())) >= 0:
            quoting = mark == end or line[mark - 1] in " (:"
        # A straight quotation mark belongs to the next sentence unless one is open.
        end = stop.end() - (stop[1] == '"' and not quoting)
        quoting = quoting and '"' not in stop[1]
        if stops.lacks_space(line[max(start, end - _CONTEXT) : end], line[end : end + _CONTEXT]):
            yield line[start:end]
            start = end
    yield line[start:]


def split_to_fit(sentence: str, fits: Callable[[str], bool]) -> list[str]:
    """Halve a long sentence, at a clause if one is near the middle, until every piece fits."""
    if len(sentence) < 2 or fits(sentence):
        return [sentence]
    middle, reach = len(sentence) // 2, len(sentence) // 4
    cut = middle
    for pattern in (r"[,;:] ", " "):
        breaks = re.compile(pattern).finditer(sentence, middle - reach, middle + reach)
        if ends := [match.end() for match in breaks]:
            cut = min(ends, key=lambda end: abs(end - middle))
            break
    halves = (sentence[:cut].strip(), sentence[cut:].strip())
    return [piece for half in halves if half for piece in split_to_fit(half, fits)]
