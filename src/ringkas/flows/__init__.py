"""Prefect flows. They read the graph from DVC, and are run from the project's folder."""

import os
from pathlib import Path

_home = os.environ.setdefault("PREFECT_HOME", str(Path(".cache", "prefect").resolve()))
Path(_home).mkdir(parents=True, exist_ok=True)
