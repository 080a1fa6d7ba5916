"""Advertisements, links to other stories, credits and bylines, in text that has lost its markup.

Where nothing shows at which word the story resumes, only the label goes.
"""

import re
from functools import cached_property
from itertools import pairwise

import regex

from ringkas.text.labels import LABEL, PICTURE
from ringkas.text.layout import Block, is_finished, is_title_case
from ringkas.text.sentences import opens_sentence, starts_lowercase
from ringkas.text.wordlists import LINKING_WORDS

_MAX_HEADLINE_WORDS, _MAX_CREDIT_WORDS = 25, 12
_CREDIT_WAS_HERE = "\0"  # which readable text does not hold
_LOST_SPACE = regex.compile(r"(?<=\p{Ll}{3})(?=(\p{Lu}\p{Ll}++)( itu| ini| tersebut)?\b)")
_BRACKETED = re.compile(r"[(\[]([^()\[\]\n]{4,200}+)[)\]]")
_CREDIT_IN_BRACKETS = re.compile(
    rf"(?:{PICTURE})(?: ?[:/]| by )|(?:antara foto|(?:ap|afp) photo|reuters|getty images) ?/"
    r"|ảnh minh h|gambas:|(?:additional )?reporting by "
    r"|(?:shutterstock|istock(?:photo)?|getty images|pixabay|unsplash|freepik)$",
    re.IGNORECASE,
)
_CREDIT_ENDING_LINE = regex.compile(
    r"(?<![.!?]) (?:[-–|] )?(?:Foto|FOTO|Ảnh|Photo):(?: \p{Lu}\S{0,30}+){1,4}\r?$", regex.MULTILINE
)
_ADVERTISEMENT = re.compile(
    r"ADVERTISEMENT(?! (?!SCROLL)[A-Z]{2,} [A-Z]{2})"
    r"|S(?i:croll (?:to (?:continue with|resume) content|untuk (?:melanjutkan|lanjut) membaca))\.?"
    r"|Story continues below(?: this)?(?: advertisement| ad\b)?"
    r"|Article continues (?:below|after)(?: this)?(?: advertisement| ad\b)?"
    r"|Lanjutkan membaca artikel di bawah(?: ini)?"
)
_ADVERTISEMENT_FIRST = regex.compile(
    r"(?:[-–] )?(?:Advertisement|IKLAN|QUẢNG CÁO) (?:[-–] )?(?=[\"“]?\p{Lu}(?!\p{Lu}))"
    r"|(?P<word>Iklan|Quảng cáo) (?=\S)"
)
_NAME = r"\p{Lu}[\p{L}.'’-]{0,30}+"
_NOTICE = regex.compile(
    r"(?:©|(?i:copyright|hak cipta|bản quyền) ?(?:©|\(c\)|20\d\d)).{0,150}"
    r"|(?i:all rights reserved|(?:ảnh minh h(?:ọa|oạ)|ilustrasi)|xem thêm tại đây)\.?"
    r"|Artikel ini (?:telah|sudah) tayang di .{0,250}"
    rf"|(?:By|BY|Oleh|Theo|Laporan Wartawan|(?:Written|Photo|Reporting) by) {_NAME}"
    rf"(?:(?:,| and| dan| &| \|)? {_NAME}){{0,7}}\.?"
    r"|[(\[][a-z]{2,4}(?:/[a-z]{2,4}){0,3}[)\]]"
)
_POSTS = frozenset("Menteri Kementerian Presiden Wakil Kepala Ketua Direktur Gubernur".split())


def without_inserts(text: str) -> str:
    """Without what may stand even within a sentence, and can be told by itself."""

    def unless_insert(bracketed: re.Match[str]) -> str:
        label = LABEL.match(bracketed[1])
        if label and label["link"]:
            return ""
        if not _CREDIT_IN_BRACKETS.match(bracketed[1]):
            return bracketed[0]
        return _CREDIT_WAS_HERE if text[bracketed.end() : bracketed.end() + 1] in "\r\n" else ""

    kept = _BRACKETED.sub(unless_insert, text) if "(" in text or "[" in text else text
    if ": " in kept:
        kept = _CREDIT_ENDING_LINE.sub(_CREDIT_WAS_HERE, kept)
    if _CREDIT_WAS_HERE in kept:
        kept = "\n".join(map(_unless_caption, kept.split("\n")))
    return _ADVERTISEMENT.sub(" ", kept)


def _unless_caption(line: str) -> str:
    """Words with no stop, and then a credit that ends the line, are a caption."""
    text = line.replace(_CREDIT_WAS_HERE, "").strip()
    short = len(text.split()) <= _MAX_HEADLINE_WORDS and not starts_lowercase(text)
    unlike_story = not is_finished(text) or text.startswith(("Ilustrasi ", "Suasana "))
    return "" if _CREDIT_WAS_HERE in line and short and unlike_story and ". " not in text else text


def without_boilerplate(article: list[Block]) -> list[Block]:
    story, kept = _Story(article), []
    links = 0  # one more than the headlines so far under a label that has a line to itself
    for block in article:
        text = " ".join(block.sentences)
        if links and _is_headline(text) and (links == 1 or block.marker or is_title_case(text)):
            links += 1
            continue
        label = LABEL.match(text)
        links = int(bool(label and label["link"] and label.end() == len(text)))
        if label and label["link"] and _is_headline(text) and is_title_case(text[label.end() :]):
            continue  # a headline may have several sentences
        kept_parts = (story.part_of(s, alone=s == text) for s in block.sentences)
        if sentences := list(filter(None, kept_parts)):
            kept.append(Block(sentences, block.marker))
    return kept


def _is_headline(text: str) -> bool:
    return len(text.split()) <= _MAX_HEADLINE_WORDS and not text.rstrip('"”').endswith(".")


class _Story:
    def __init__(self, article: list[Block]) -> None:
        self._article = article

    @cached_property
    def _word_pairs(self) -> set[tuple[str, str]]:
        sentences = (s for block in self._article for s in block.sentences if not LABEL.match(s))
        return {pair for s in sentences for pair in pairwise(["", *re.findall(r"\w+", s)])}

    @cached_property
    def _words(self) -> set[str]:
        return {word for _, word in self._word_pairs}

    def part_of(self, sentence: str, alone: bool) -> str:
        """As much of the sentence as belongs to the story. It may be `alone` on its line."""
        if _NOTICE.fullmatch(sentence):
            return ""
        if marker := _ADVERTISEMENT_FIRST.match(sentence):
            rest = sentence[marker.end() :]
            if not marker["word"] or opens_sentence(rest.partition(" ")[0]):
                return rest
        if not (label := LABEL.match(sentence)):
            return sentence
        rest = _LOST_SPACE.sub(
            lambda word: " " if word[2] or opens_sentence(word[1]) else "", sentence[label.end() :]
        )
        tokens = rest.split()
        if not tokens or (is_title_case(rest) and len(tokens) <= _MAX_HEADLINE_WORDS):
            return ""
        if label["link"] is not None and _is_headline(rest):
            return ""
        if start := self._resumption(tokens, earliest=1 if label["link"] is None else 3):
            return " ".join(tokens[start:])
        if label["credit"]:  # or else a speaker in an interview
            return "" if len(tokens) < 4 and not rest.endswith("?") else sentence
        run_on = len(tokens) > 4 and is_title_case(" ".join(tokens[:4]))
        limit = _MAX_HEADLINE_WORDS - 5 if alone else _MAX_CREDIT_WORDS
        return rest if run_on or len(tokens) > limit or rest[0] in '"“' else ""

    def _resumption(self, tokens: list[str], earliest: int) -> int | None:
        """Where the story goes on, after a headline or a name that has no stop."""
        tokens = tokens[: 2 * _MAX_HEADLINE_WORDS]
        lower = [starts_lowercase(token) for token in tokens]
        end = next((i for i, t in enumerate(tokens) if lower[i] and t not in LINKING_WORDS), 0)
        if end <= earliest:  # a headline in sentence case, if any
            later = range(earliest + 1, min(len(tokens) - 1, _MAX_HEADLINE_WORDS))
            capitals = (index for index in later if lower[index + 1] and not lower[index])
            return next((index for index in capitals if self._is_common(tokens, index)), None)
        for index in range(earliest, end):
            token = tokens[index]
            if token[0] in '"“' or token in _POSTS or (opens_sentence(token) and end - index < 7):
                return index
        start = max((index for index in range(end) if not lower[index]), default=0)
        if not (self._is_common(tokens, start) or tokens[start] in self._words):
            return None
        while start > earliest and (
            lower[start - 1]
            or lower[start]
            or tuple(tokens[start - 1 : start + 1]) in self._word_pairs
        ):
            start -= 1
        return start

    def _is_common(self, tokens: list[str], index: int) -> bool:
        word, following = tokens[index : index + 2]
        if opens_sentence(word) or following in ("itu", "ini", "tersebut"):
            return True
        return word.istitle() and starts_lowercase(following) and word.lower() in self._words
