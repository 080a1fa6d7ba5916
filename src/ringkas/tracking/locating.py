"""A model's folder, from what users give as `--model`."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ringkas.common.errors import needing_extra


@contextmanager
def model_folder(model: str) -> Iterator[Path]:
    if not re.match(r"[a-z][a-z0-9+-]+:/", model):
        yield Path(model)
        return
    with needing_extra("pipeline"):
        from ringkas.tracking.store import download_model

    with tempfile.TemporaryDirectory() as scratch:
        yield download_model(model, Path(scratch))
