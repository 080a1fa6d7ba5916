"""Vietnamese as people write it, and as PhoBERT and Vietnews do: `Hà_Nội , ngày 2/9 .`

Each function takes either form, and changes no letter other than by composing it.
"""

import re

from ringkas.common.errors import needing_extra
from ringkas.text.articles import readable_story
from ringkas.text.unicode import normalized

_JOINT = re.compile(r"(?<=[^\s_])_(?=[^\s_])")
_MIN_JOINED = 0.05  # of the words; in segmented news it is about a quarter
_INNER_SPACE = re.compile(r" +(?=[,.;:!?…%)\]”’])|(?<=[(\[“‘]) +")
_SPACED_QUOTATION = re.compile(r'(?<!\S)" ([^"\n]{0,2000}?) "(?!\w)')


def _is_segmented(text: str) -> bool:
    tokens = text.split()
    return sum("_" in token for token in tokens) > _MIN_JOINED * len(tokens)


def syllables(text: str) -> str:
    text = normalized(text)
    if _is_segmented(text):
        text = _JOINT.sub(" ", text)
    return _SPACED_QUOTATION.sub(r'"\1"', _INNER_SPACE.sub("", re.sub(" +", " ", text)))


def plain_line(text: str) -> str:
    """A document as a model that reads syllables gets it."""
    return syllables(" ".join(readable_story(text).split()))


def segmented_line(text: str, max_words: int) -> str:
    """The start of a document as a model that reads words gets it."""
    text = " ".join(readable_story(text).split())
    if _is_segmented(text):
        return text
    with needing_extra("vietnamese"):
        from underthesea import word_tokenize
    start = " ".join(text.split()[: 4 * max_words])  # few words have more than four syllables
    # Its normalization would respell words, where Vietnews keeps them.
    return word_tokenize(start, format="text", use_token_normalize=False) if start else ""
