"""Batches of similar length, in an order that follows from the seed and the epoch alone."""

import math
from collections.abc import Iterator, Sequence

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


def epoch_batches(
    examples: Sequence[Example], settings: Training, seed: int, epoch: int
) -> list[list[Example]]:
    random = np.random.default_rng([seed, epoch])
    shuffled = [examples[index] for index in random.permutation(len(examples))]
    batches = [
        batch
        for start in range(0, len(shuffled), settings.shuffle_pool)
        for batch in group(
            shuffled[start : start + settings.shuffle_pool],
            settings.batch_size,
            settings.batch_tokens,
        )
    ]
    return [batches[index] for index in random.permutation(len(batches))]
