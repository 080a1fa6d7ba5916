"""The machinery of the project's `flows/`: the only code that imports DVC, Prefect or Dask."""

import logging
import os
from pathlib import Path

from ringkas.common.errors import RingkasError

_home = os.environ.setdefault("PREFECT_HOME", str(Path(".cache", "prefect").resolve()))
Path(_home).mkdir(parents=True, exist_ok=True)


def _without_our_tracebacks(record: logging.LogRecord) -> bool:
    """The message says what to do, and a traceback would bury it."""
    if record.exc_info and isinstance(record.exc_info[1], RingkasError):
        record.exc_info = None
    return True


for _name in ("prefect.flow_runs", "prefect.task_runs"):
    logging.getLogger(_name).addFilter(_without_our_tracebacks)
