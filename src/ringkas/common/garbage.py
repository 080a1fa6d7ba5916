"""A quicker start and exit for the project's own short-lived processes."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Searching PyTorch's many objects for cycles, on import and on exit, costs half a second."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
