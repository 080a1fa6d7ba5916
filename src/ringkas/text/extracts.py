"""The sentences of a document that come closest to its summary."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from ringkas.text.cleaning import clean, words


def best_extract(
    sentences: Sequence[str],
    summary: str,
    start: Iterable[int] = (),
    prepare: Callable[[str], str] | None = clean,
) -> list[int]:
    """From `start`, add or drop one sentence at a time while ROUGE-1 + ROUGE-2 rises."""
    *tokens, reference = (words(prepare(t) if prepare else t) for t in (*sentences, summary))
    wanted = _ngrams(reference)

    def score(chosen: frozenset[int]) -> float:
        found = _ngrams([word for index in sorted(chosen) for word in tokens[index]])
        return sum(
            2 * _shared(ours, theirs) / max(1, ours.total() + theirs.total())
            for ours, theirs in zip(found, wanted, strict=True)
        )

    chosen = frozenset(start)
    while True:
        best = max([chosen, *(chosen ^ {index} for index in range(len(tokens)))], key=score)
        if best == chosen:
            return sorted(chosen)
        chosen = best


def _shared(ours: Counter[object], theirs: Counter[object]) -> int:
    return sum(min(ours[key], theirs[key]) for key in ours.keys() & theirs.keys())


def _ngrams(tokens: list[str]) -> tuple[Counter[object], Counter[object]]:
    return Counter(tokens), Counter(pairwise(tokens))
