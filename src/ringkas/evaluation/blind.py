"""Blind: one fixed text for every article. What it scores can be had without reading."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from ringkas.evaluation.rouge import rouge2, rouge_tokens

# Enough to count common word pairs, and to tell one length from another.
BLIND_SAMPLES = {"train": 15_000, "validation": 500}
_LENGTHS = (2, 4, 8, 12, 16, 24, 32, 40, 48, 64, 80, 96, 128)


def blind_text(train: Sequence[str], validation: Sequence[str], ascii_only: bool = False) -> str:
    """Common word pairs of the `train` references, cut where `validation` scores them best."""
    words = list(islice(_chain([rouge_tokens(text, ascii_only) for text in train]), _LENGTHS[-1]))
    return max(
        (" ".join(words[:length]) for length in _LENGTHS),
        key=lambda text: sum(rouge2([text] * len(validation), validation, ascii_only)),
    )


def _chain(references: Sequence[list[str]]) -> Iterator[str]:
    """Greedily, the words that match the most word pairs. Each pair is written once."""
    matches = Counter(pair for text in references for pair in dict.fromkeys(pairwise(text)))
    following = defaultdict(list)
    for pair, _ in matches.most_common():
        following[pair[0]].append(pair)
    last = ""
    for commonest, _ in matches.most_common():
        while matches[commonest]:
            # A pair that goes on from the last word costs one word, and any other costs two.
            onward = next(filter(matches.get, following[last]), commonest)
            pair = onward if 2 * matches[onward] >= matches[commonest] else commonest
            yield from pair[1:] if pair[0] == last else pair
            matches[pair], last = 0, pair[1]
