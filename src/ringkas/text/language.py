"""Noticing text that is plainly not in the language that a model reads."""

from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from ringkas.config.base import Language
from ringkas.text.markup import strip_markup

NAMES: dict[str, str] = {"en": "English", "id": "Indonesian", "vi": "Vietnamese"}
# The identifier cannot tell these apart.
_ALIKE = {"en": ("en", "pcm"), "id": ("id", "ms"), "vi": ("vi",)}
_SAMPLE = 1000  # characters
_MIN_LETTERS = 25
_MIN_CHANCE = 0.02
# Names say nothing about the language around them.
_COMMON_WORD = regex.compile(r"(?<![\p{L}\p{M}])[\p{Ll}\p{Lo}][\p{L}\p{M}'’]*")


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def language_fault(text: str, language: Language) -> str | None:
    """What to tell the user, or None if the text is in that language or too short to tell."""
    text = strip_markup(text)
    middle = max(0, len(text) - _SAMPLE) // 2
    sample = text[middle : middle + _SAMPLE]
    common = " ".join(_COMMON_WORD.findall(sample.lower() if sample.isupper() else sample))
    if len(common.encode()) - common.count(" ") < _MIN_LETTERS:
        return None
    chances = dict(_identifier().rank(common))
    if sum(chances.get(code, 0) for code in _ALIKE[language]) >= _MIN_CHANCE:
        return None
    likeliest = next(iter(chances))
    other = next((NAMES[name] for name, codes in _ALIKE.items() if likeliest in codes), None)
    return f"the text is not {NAMES[language]}" + (f", but looks {other}" if other else "")
