"""Spreading plain Python work on a large corpus over the cores that the stage was given."""

import math
import os
import warnings
from collections.abc import Callable, Sequence

_MIN_SHARE = 2500  # articles; fewer take less time than starting a process


def in_shares[Item, Result](
    work: Callable[[Sequence[Item]], Result], items: Sequence[Item]
) -> list[Result]:
    """`work` on consecutive shares of `items`, each in a process of its own if that is faster."""
    if len(items) < 2 * _MIN_SHARE:
        return [work(items)]
    from joblib import Parallel, cpu_count, delayed, parallel_config  # slow to import

    cores = int(os.environ.get("OMP_NUM_THREADS") or cpu_count())
    count = min(cores, len(items) // _MIN_SHARE)
    size = math.ceil(len(items) / count)
    shares = [items[start : start + size] for start in range(0, len(items), size)]
    # A worker that idled or grew is replaced between two shares, and no work is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    with parallel_config("loky", inner_max_num_threads=1, idle_worker_timeout=20):
        return Parallel(count, max_nbytes=None)(map(delayed(work), shares))


def on_all_cores[Item, Result](
    work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
) -> list[Result]:
    """As `work(items)`, which must treat each item by itself."""
    return [result for share in in_shares(work, items) for result in share]
