"""Percentile bootstrap intervals, from values that were computed once for each test item."""

from collections.abc import Callable, Iterator
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ringkas.config.base import Evaluation


class Estimate(TypedDict):
    value: float
    low: float  # of the 95% interval
    high: float
    spread: float | None  # the standard deviation over seeds, if there are several


def _resampled_weights(size: int, random: np.random.Generator) -> NDArray[np.int64]:
    return np.bincount(random.integers(size, size=size), minlength=size)


def bootstrap(
    values: NDArray[Any],
    statistic: Callable[[NDArray[Any]], dict[str, float]],
    settings: Evaluation,
) -> dict[str, Estimate]:
    """`values` is [seeds, items, columns], and `statistic` reads one seed's sum over the items.

    Items and seeds are both resampled, so with several seeds the interval covers training's luck.
    """
    seeds, items, _ = values.shape
    random = np.random.default_rng(settings.seed)

    def by_seed(weights: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.array([list(statistic(total).values()) for total in weights @ values])

    def resamples() -> Iterator[NDArray[np.float64]]:
        for _ in range(settings.resamples):
            scores = by_seed(_resampled_weights(items, random))
            yield _resampled_weights(seeds, random) @ scores / seeds

    observed = by_seed(np.ones(items, np.int64))
    low, high = np.percentile(list(resamples()), [2.5, 97.5], axis=0)
    return {
        name: Estimate(
            value=float(observed[:, column].mean()),
            low=float(low[column]),
            high=float(high[column]),
            spread=float(observed[:, column].std(ddof=1)) if seeds > 1 else None,
        )
        for column, name in enumerate(statistic(values[0].sum(axis=0)))
    }


def bootstrap_means(values: dict[str, NDArray[Any]], settings: Evaluation) -> dict[str, Estimate]:
    """The mean of each [seeds, items] array."""
    stacked = np.stack(list(values.values()), axis=2)
    return bootstrap(
        stacked, lambda total: dict(zip(values, total / stacked.shape[1], strict=True)), settings
    )
