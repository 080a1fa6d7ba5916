"""Putting someone else's summaries in the order of the articles that they belong to."""

from collections import Counter
from collections.abc import Collection, Sequence

from ringkas.common.errors import RingkasError


def in_order(
    rows: Sequence[tuple[str, str]], ids: Sequence[str], name: object, unused: Collection[str] = ()
) -> list[str]:
    """`rows` are ids with summaries. Those that are `unused` may be there, and are not scored."""
    found, known = dict(rows), {*ids, *unused}
    faults = {
        "more than one summary for": [i for i, n in Counter(i for i, _ in rows).items() if n > 1],
        "an unknown id in": [each for each in found if each not in known],
        "no summary for": [each for each in ids if each not in found],
    }
    for fault, named in faults.items():
        if named:
            raise RingkasError(f"{name} has {fault} {len(named):,} articles, such as '{named[0]}'")
    return [found[each] for each in ids]
