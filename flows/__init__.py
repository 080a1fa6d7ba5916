"""Prefect flows. They read the graph from DVC, and are run from the project's folder."""

import os
from pathlib import Path

import ringkas  # noqa: F401  (turns usage data off before Prefect is imported)

_home = os.environ.setdefault("PREFECT_HOME", str(Path(".cache", "prefect").resolve()))
Path(_home).mkdir(parents=True, exist_ok=True)
os.environ.setdefault("PREFECT_SERVER_API_HOST", "127.0.0.1")
# Prefect's default would let any web page call the server.
os.environ.setdefault("PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS", "http://127.0.0.1:4200")
