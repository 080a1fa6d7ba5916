"""Which of English, Indonesian and Vietnamese a text is in, if any.

Their commonest words settle most texts. The rest go to py3langid, which is slow to load.
"""

import re
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import regex

from ringkas.config.base import Language
from ringkas.text.pages import story_of
from ringkas.text.unicode import normalized

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

NAMES: dict[str, str] = {"en": "English", "id": "Indonesian", "vi": "Vietnamese"}
# The identifier cannot tell these apart.
_ALIKE: dict[Language, tuple[str, ...]] = {"en": ("en", "pcm"), "id": ("id", "ms"), "vi": ("vi",)}
# Without those that other languages use as much, such as `a`, `in`, `di` and `là`.
_FREQUENT: dict[Language, str] = {
    "en": "the and of to that with from for by at this these those it its he she they you his her "
    "their our your are were was is has have had been will would can could should not but or who "
    "which what when where how why there said says after before about over into than more also",
    "id": "yang dan ini itu dengan untuk dari pada dalam tidak tak akan ke juga sudah telah belum "
    "oleh karena bisa dapat ada adalah saat kata ujar mereka kami kita saya aku kamu anda ia dia "
    "tersebut sebagai menjadi jadi lebih masih hanya atau tapi tetapi namun bahwa setelah sejak "
    "hingga bagi kepada apa tahun orang hari banyak sangat harus lagi baru warga terima kasih",
    "vi": "của và các những được không người trong cho với này đã có một để khi đến từ tại về bị "
    "sẽ đang cũng nhưng ông anh ngày năm theo sau vào trên nhiều đó thì rằng vụ khong duoc nguoi "
    "nhung cua ngay nhieu",
}
_LANGUAGE_OF = {word: language for language, words in _FREQUENT.items() for word in words.split()}
_PLAINLY = 0.12  # of the words; news in each of the three has a fifth or more
_QUOTED_WEIGHT = 0.25  # an article often quotes in another language
_SAMPLE, _PIECES = 6000, 12  # characters, and the places in a longer text that they come from
_FEW_LETTERS, _MANY_LETTERS = 5, 25  # outside names
_MIN_CHANCE, _MIN_CHANCE_IF_SHORT = 0.02, 0.0001
_ENGLISH_ODDS = 3
_INDONESIAN_FORM = re.compile(r"di|tentang|(?:me|di)\w{3,}kan|\w{4,}nya|(?:me|pe)n[gy]\w{4,}")
_ADDRESS = re.compile(r"(?<!\S)(?:https?://|www\.|[@#])\S+")
_QUOTATION = re.compile(r"(“[^“”]*+”|(?<!\S)\"[^\"]*+\")")
_SENTENCE_END = re.compile(r"[.!?\n]")
_LETTERS = re.compile(r"[^\W\d_]+")
# Names say nothing about the language around them.
_COMMON_WORD = regex.compile(r"(?<![\p{L}\p{M}])[\p{Ll}\p{Lo}][\p{L}\p{M}'’]*")


class _Guess(NamedTuple):
    language: Language | None
    ruled_out: frozenset[str]


def detect_language(text: str) -> Language | None:
    """The language of most of the text, or None if it is plainly none of the three.

    Text with no letters counts as Indonesian, which is never translated.
    """
    return _guess(text).language


def language_fault(text: str, language: Language | Literal["auto"]) -> str | None:
    """What to tell the user, or None if the text may be in that language."""
    found, ruled_out = _guess(text)
    if language == "auto":
        return None if found else "the text is not English, Indonesian or Vietnamese"
    if language not in ruled_out:
        return None
    return f"the text is not {NAMES[language]}" + (f", but looks {NAMES[found]}" if found else "")


def _guess(text: str) -> _Guess:
    text = _ADDRESS.sub(" ", normalized(_sample(story_of(text))))
    if language := _by_frequent_words(text):
        return _Guess(language, frozenset(NAMES) - {language})
    return _by_identifier(text) if _LETTERS.search(text) else _Guess("id", frozenset())


def _sample(text: str) -> str:
    if len(text) <= _SAMPLE:
        return text
    starts = range(0, len(text), len(text) // _PIECES)
    return "\n".join(text[start : start + _SAMPLE // _PIECES] for start in starts)


def _by_frequent_words(text: str) -> Language | None:
    """A sentence votes with its length, as English has more such words than the others."""
    votes: dict[Language, float] = dict.fromkeys(_FREQUENT, 0)
    seen: set[str] = set()
    hits = length = 0
    for index, part in enumerate(_QUOTATION.split(text.lower())):
        for sentence in _SENTENCE_END.split(part):
            words = _LETTERS.findall(sentence)
            length += len(words)
            if frequent := list(filter(_LANGUAGE_OF.__contains__, words)):
                hits += len(frequent)
                seen.update(frequent)
                weight = len(sentence) * (_QUOTED_WEIGHT if index % 2 else 1) / len(frequent)
                for word in frequent:
                    votes[_LANGUAGE_OF[word]] += weight
    best = max(votes, key=votes.__getitem__)
    if best == "en":  # an Indonesian sentence may name `Back To The Future`
        seen.intersection_update(_COMMON_WORD.findall(text))
    variety = sum(_LANGUAGE_OF[word] == best for word in seen)
    enough = min(2 + (best == "en") + length // 25, 10)
    return best if variety >= enough and hits >= _PLAINLY * length else None


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _by_identifier(text: str) -> _Guess:
    common = _COMMON_WORD.findall(text)
    letters = len("".join(common).encode())
    chances = _chances(" ".join(common) if letters >= _FEW_LETTERS else text.lower())
    least = _MIN_CHANCE if letters >= _MANY_LETTERS else _MIN_CHANCE_IF_SHORT
    unlikely = frozenset(code for code, chance in chances.items() if chance < least)
    # Only English is translated, so English alone gets no benefit of the doubt.
    chances["en"] /= _ENGLISH_ODDS
    best = max(chances, key=chances.__getitem__)
    if best == "en" and letters < _MANY_LETTERS and _has_more_indonesian(text):
        return _Guess("id", frozenset(["en"]))
    if len(unlikely) == len(chances):
        return _Guess(None, unlikely)
    return _Guess(best, (unlikely | {"en"}) - {best})


def _has_more_indonesian(text: str) -> bool:
    words = _LETTERS.findall(text.lower())
    languages = ["id" if _INDONESIAN_FORM.fullmatch(w) else _LANGUAGE_OF.get(w) for w in words]
    return languages.count("id") > languages.count("en")


def _chances(text: str) -> dict[Language, float]:
    ranked = dict(_identifier().rank(text))
    return {name: sum(ranked.get(code, 0) for code in codes) for name, codes in _ALIKE.items()}
