"""Where MLflow's store and its pages are. Finding out needs no import of MLflow."""

import os
import re
from pathlib import Path

from ringkas.common.workspace import project_root

UI_PORT = 5000
NAME, SYNTHETIC_NAME, CHAMPION = "ringkas", "ringkas-synthetic", "champion"
CHAMPION_URI = f"models:/{NAME}@{CHAMPION}"
_SQLITE = "sqlite:///"


def local_store() -> Path:
    # MLflow's own default name, so its commands find the store from the project's folder too.
    return project_root() / "mlflow.db"


def tracking_uri() -> str:
    """A relative path starts at the project, so that a run in a copy of it finds the same store."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"{_SQLITE}{local_store()}"
    return f"{_SQLITE}{project_root() / uri[len(_SQLITE) :]}" if uri.startswith(_SQLITE) else uri


def sqlite_file() -> Path | None:
    uri = tracking_uri()
    return Path(uri[len(_SQLITE) :]) if uri.startswith(_SQLITE) else None


def store_exists() -> bool:
    return bool(os.environ.get("MLFLOW_TRACKING_URI")) or local_store().exists()


def store_is_served() -> bool:
    return tracking_uri().startswith(("http:", "https:", "databricks"))


def without_credentials(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def runs_page(experiment: str, run: str = "", port: int = UI_PORT) -> str:
    """Without the query, MLflow opens on its pages for tracing language models."""
    server = tracking_uri() if store_is_served() else f"http://127.0.0.1:{port}"
    page = f"experiments/{experiment}/runs/{run}".rstrip("/")
    return f"{without_credentials(server).rstrip('/')}/#/{page}?workflowType=machine_learning"
