"""How long a stage worked on each thing that it records."""

import time

_last_lap = time.monotonic()


def lap() -> float:
    """Seconds since the last call, or since the stage started."""
    global _last_lap
    previous, _last_lap = _last_lap, time.monotonic()
    return _last_lap - previous
