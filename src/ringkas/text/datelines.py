"""The place and the outlet that open a news story, as in `Jakarta, CNN Indonesia - `.

A dash also joins routes, opponents and running mates: `Tol Jakarta - Cikampek ditutup`. Keeping
a dateline changes no fact, so one is removed only where nothing else is written that way.
"""

import regex

_AGENCIES = (
    "AFP|ANTARA|Antara|AP|BBC|Bloomberg|CNBC|CNN|Dân trí|Kompas|KOMPAS|Reuters|TTXVN|VNA|Xinhua"
)
_WORD = r"\p{Lu}[\p{L}.'’]{0,30}"
_PLACE = rf"{_WORD}(?: {_WORD}){{0,2}}"
# Short words in capitals are more often parties, clubs and states.
_CAPITALS = r"(?=[\p{Lu} ]{4})\p{Lu}{2,30}(?: \p{Lu}{2,30}){0,2}"
_SITE = r"[\p{L}\d-]{2,40}(?i:news|(?:\.(?:com|co|net|org|id|vn|tv|news)){1,2})"
_OUTLET = rf"(?:{_SITE}|(?:{_AGENCIES})(?: {_WORD})?)"
_DASH = r" ?(?:--|[–—]) ?| - "
_DATELINE = regex.compile(
    "(?:"
    rf"(?:(?:{_PLACE}, ){{0,2}}{_SITE}(?:, {_PLACE})?"
    rf"|(?:{_PLACE}, ){{1,2}}{_OUTLET}"
    rf"|(?:{_PLACE}(?:, {_PLACE})? )?\({_OUTLET}\)"
    rf"|{_CAPITALS}(?:, {_PLACE})? \({_PLACE}\)"
    rf")(?:{_DASH})"
    rf"|{_CAPITALS}(?:, {_PLACE})? (?:--|—) "
    r")(?=[\"“]?\p{Lu})"
)


def without_dateline(sentence: str) -> str:
    return sentence[found.end() :] if (found := _DATELINE.match(sentence)) else sentence
