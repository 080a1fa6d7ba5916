"""The one MLflow store: SQLite in the project, unless `MLFLOW_TRACKING_URI` names another."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import mlflow
from filelock import FileLock
from mlflow.entities import Run
from mlflow.exceptions import MlflowException

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import Workspace, project_root
from ringkas.tracking.addresses import (
    local_store,
    sqlite_file,
    store_exists,
    store_is_served,
    tracking_uri,
    without_credentials,
)
from ringkas.tracking.relocation import ARTIFACTS, follow_move


def experiment_name(profile: str) -> str:
    return f"ringkas-{profile}".replace("/", "-")


@contextmanager
def connected(purpose: str) -> Iterator[mlflow.MlflowClient]:
    # By default an unreachable server holds each call for minutes.
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    uri, before = tracking_uri(), os.environ.get("MLFLOW_TRACKING_URI")
    if store := sqlite_file():
        follow_move(store)
    mlflow.set_tracking_uri(uri)
    try:
        yield mlflow.MlflowClient(uri)
    except MlflowException as error:
        raise RingkasError(
            without_credentials(f"MLflow could not {purpose}: {error.message}")
        ) from None
    finally:
        mlflow.set_tracking_uri(before)  # type: ignore[arg-type]  # None unsets the variable again


@contextmanager
def writing_to(workspace: Workspace) -> Iterator[tuple[mlflow.MlflowClient, str]]:
    """A client and the profile's experiment. One writer at a time, so none is created twice."""
    purpose = "log the results, which are safe on disk and will be logged by the next run"
    with FileLock(project_root() / ".cache/locks/mlflow.lock"), connected(purpose) as client:
        name = experiment_name(workspace.profile)
        if experiment := client.get_experiment_by_name(name):
            if experiment.lifecycle_stage == "deleted":
                client.restore_experiment(experiment.experiment_id)
            yield client, experiment.experiment_id
            return
        # A server keeps artifacts itself. For a database the default would be ./mlruns.
        folder = project_root() / ARTIFACTS / workspace.profile
        location = None if store_is_served() else folder.as_uri()
        tags = {"mlflow.experimentKind": "custom_model_development"}
        yield client, client.create_experiment(name, location, tags)


def runs_tagged(client: mlflow.MlflowClient, experiment: str, tag: str, value: str) -> list[Run]:
    """`value` is a pattern of SQL's LIKE."""
    return list(client.search_runs([experiment], f"tags.`{tag}` LIKE '{value}'"))


def download_model(uri: str, destination: Path) -> Path:
    """The Ringkas folder inside a logged model. None of the code logged beside it is run."""
    if not store_exists():
        raise RingkasError(
            f"there is no MLflow store at {local_store()} to look up {uri}; run this from the "
            "project's folder, or set MLFLOW_TRACKING_URI"
        )
    with connected(f"fetch {uri}"):
        logged = Path(mlflow.artifacts.download_artifacts(uri, dst_path=str(destination)))
    if not (configs := list(logged.glob("artifacts/*/config.json"))):
        raise RingkasError(f"{uri} is not a Ringkas model")
    return configs[0].parent
