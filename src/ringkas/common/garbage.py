"""A quicker start and exit for the project's own short-lived processes."""

import atexit
import gc
import sys


def collect_garbage_rarely() -> None:
    """Searching PyTorch's many objects for cycles, on import and on exit, costs half a second."""
    gc.set_threshold(1_000_000)
    atexit.register(_skip_the_last_collection)


def _skip_the_last_collection() -> None:
    if "triton" not in sys.modules:  # it would report every object that is left as a leak
        gc.freeze()
