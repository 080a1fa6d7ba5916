"""Cutting a sequence into batches."""

from collections.abc import Callable, Iterable, Iterator


def batched[Item](
    items: Iterable[Item], count: int, room: float, size: Callable[[Item], int]
) -> Iterator[list[Item]]:
    """Cut at `count` items, or before their sizes exceed `room`, whichever comes first."""
    batch: list[Item] = []
    held = 0
    for item in items:
        length = size(item)
        if batch and (len(batch) == count or held + length > room):
            yield batch
            batch, held = [], 0
        batch.append(item)
        held += length
    if batch:
        yield batch
