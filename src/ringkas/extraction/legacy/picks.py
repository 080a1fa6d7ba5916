"""From a greedy search's picks to a ranking."""

from collections.abc import Iterator
from itertools import chain

from ringkas.extraction.ranking import Ranking, first_of

Picks = Iterator[tuple[int, bool]]  # a sentence, and whether it raises the expected ROUGE-2


def ranking_of(picks: Picks, count: int | None) -> Ranking:
    indices = (index for index, _ in picks)
    if count:
        return first_of(indices, count)
    chosen: list[int] = []
    for index, raises_score in picks:
        if not raises_score:
            return Ranking(chosen, chain([index], indices))
        chosen.append(index)
    return Ranking(chosen, indices)
