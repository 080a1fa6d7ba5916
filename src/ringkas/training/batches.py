"""Batches of similar length, in an order that follows from the seed and the epoch alone."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ringkas.common.grouping import batched
from ringkas.config.learning import Training

# The source's tokens, then one target for each decoder; all with their start and end marks.
Example = tuple[list[int], ...]


def lengths(example: Example) -> tuple[int, int]:
    """Of the source and the first target, so that a second decoder changes no batch."""
    return len(example[0]), len(example[1])


def group(examples: Sequence[Example], size: int, tokens: int | None) -> Iterator[list[Example]]:
    """Sort by length, then cut at `size` examples or `tokens` tokens, whichever comes first."""
    ordered = sorted(examples, key=lengths)
    return batched(ordered, size, tokens or math.inf, lambda example: sum(lengths(example)))


def padded_length(length: int, bucket_width: int) -> int:
    return length + -length % bucket_width


def _buckets(
    examples: Sequence[Example], size: int, tokens: int | None, width: int
) -> Iterator[list[Example]]:
    """As `group`, but counting the padding too, so that batches come in few shapes."""

    def padded(example: Example) -> list[int]:
        return [padded_length(length, width) for length in lengths(example)]

    batch: list[Example] = []
    shape = [0, 0]
    for example in sorted(examples, key=padded):
        shape = list(map(max, shape, padded(example)))
        if batch and (len(batch) == size or (len(batch) + 1) * sum(shape) > (tokens or math.inf)):
            yield batch
            batch, shape = [], padded(example)
        batch.append(example)
    yield batch


def epoch_batches(
    examples: Sequence[Example], settings: Training, seed: int, epoch: int
) -> list[list[Example]]:
    random = np.random.default_rng([seed, epoch])
    shuffled = [examples[index] for index in random.permutation(len(examples)).tolist()]
    cut = partial(_buckets, width=settings.bucket_width) if settings.bucket_width > 1 else group
    batches = [
        batch
        for start in range(0, len(shuffled), settings.shuffle_pool)
        for batch in cut(
            shuffled[start : start + settings.shuffle_pool],
            settings.batch_size,
            settings.batch_tokens,
        )
    ]
    return [batches[index] for index in random.permutation(len(batches))]
