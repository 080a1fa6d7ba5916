"""The Asian Language Treebank's news sentences, whose public copy is tokenized and truecased."""

import re
from collections.abc import Iterable
from pathlib import Path

from ringkas.common.files import Row
from ringkas.corpora.parallel import read_pairs

_FIRST_HELD_OUT = 19_581  # an article begins here
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?i) ?n ?' ?t\b", "n't"),
        (r"(?<=[\w.]) ?' ?(s|re|ve|ll|d|m)\b", r"'\1"),
        (r"\b([OoDdLl]) ' ?(?=[A-Z]|clock)", r"\1'"),
        (r"`` |` ` ", '"'),
        (r" (?:' '|'')", '"'),
        (r"` ", "'"),
        (r'(?<!\S)" ([^"]*) "', r'"\1"'),
        (r"(?<!\S)' ([^']*) '", r"'\1'"),
        (r'^(["\']) ', r"\1"),
        (r' (["\'])(?=$| [.,])', r"\1"),
        (r'(?<!\S)" ', '"'),
        (r" ' ", "' "),
        (r" ([,.:;?!%)\]}])", r"\1"),
        (r"([(\[{$£€]) ", r"\1"),
        (r"\b(US|AS|A|AU|C|CA|NZ|HK) \$", r"\1$"),
        (r" / ", "/"),
        (r"(?<=[0-9]): (?=[0-5][0-9]\b)", ":"),
        (r"\b(can|gon|wan) (not|na)\b", r"\1\2"),
    ]
]
_OPENING = re.compile(r"""(?:^["'(]*|: ")[a-z]""")


def read_alt(paths: Iterable[Path]) -> tuple[list[Row], list[Row]]:
    """The pairs to learn from, and those of the last articles, which are held out."""
    pairs = [{side: detokenize(text) for side, text in pair.items()} for pair in read_pairs(paths)]
    return pairs[:_FIRST_HELD_OUT], pairs[_FIRST_HELD_OUT:]


def detokenize(text: str) -> str:
    """With ordinary spaces, quotation marks and first capitals."""
    text = " ".join(_BRACKETS.get(token.upper(), token) for token in text.split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _OPENING.sub(lambda opening: opening[0].upper(), text)
