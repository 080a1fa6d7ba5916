"""Percentile bootstrap intervals, from values that were computed once for each test item."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict  # pydantic takes no other before Python 3.12

from ringkas.config.base import Evaluation


class Estimate(TypedDict):
    value: float
    low: float  # of the 95% interval
    high: float
    spread: float | None  # the standard deviation over seeds, if there are several


Scores = dict[str, Estimate]


def _resampled_weights(size: int, random: np.random.Generator) -> NDArray[np.int64]:
    return np.bincount(random.integers(size, size=size), minlength=size)


def bootstrap(
    values: NDArray[Any],
    statistic: Callable[[NDArray[Any]], dict[str, float]],
    settings: Evaluation,
) -> Scores:
    """`values` is [seeds, items, columns], and `statistic` reads one seed's sum over the items.

    The items are resampled. With several seeds, each resample also moves by the standard error
    over the seeds times a draw from Student's t: resampling a few seeds would understate luck.
    """
    seeds, items, _ = values.shape
    random = np.random.default_rng(settings.seed)

    def by_seed(weights: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.array([list(statistic(total).values()) for total in weights @ values])

    observed = by_seed(np.ones(items, np.int64))
    resampled = np.array(
        [by_seed(_resampled_weights(items, random)).mean(axis=0) for _ in range(settings.resamples)]
    )
    if seeds > 1:
        errors = observed.std(axis=0, ddof=1) / seeds**0.5
        resampled += random.standard_t(seeds - 1, (settings.resamples, 1)) * errors
    # Scores lie between 0 and 1, and their differences between -1 and 1.
    floor = -1 if values.min() < 0 else 0
    low, high = np.percentile(resampled, [2.5, 97.5], axis=0).clip(floor, 1)
    return {
        name: Estimate(
            value=float(observed[:, column].mean()),
            low=float(low[column]),
            high=float(high[column]),
            spread=float(observed[:, column].std(ddof=1)) if seeds > 1 else None,
        )
        for column, name in enumerate(statistic(values[0].sum(axis=0)))
    }


def bootstrap_means(values: dict[str, NDArray[Any]], settings: Evaluation) -> Scores:
    """The mean of each [seeds, items] array."""
    stacked = np.stack(list(values.values()), axis=2)
    return bootstrap(
        stacked, lambda total: dict(zip(values, total / stacked.shape[1], strict=True)), settings
    )


def bootstrap_mean(values: NDArray[Any], settings: Evaluation) -> Estimate:
    return bootstrap_means({"mean": values}, settings)["mean"]
