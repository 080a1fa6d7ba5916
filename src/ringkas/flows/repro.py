"""`dvc repro` as a Prefect flow: one task for each stage, side by side where the graph allows."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Literal

from dvc.exceptions import DvcException
from prefect import flow
from prefect.artifacts import create_markdown_artifact

from ringkas.common.errors import RingkasError, needing_extra
from ringkas.common.files import read_json, read_lines
from ringkas.common.workspace import Workspace, viesum_workspace
from ringkas.config import load_settings
from ringkas.config.operations import Flow
from ringkas.flows.dispatch import Dispatcher
from ringkas.flows.graph import Durations, read_graph
from ringkas.flows.locks import set_damaged_locks_aside
from ringkas.tracking.addresses import run_page

if TYPE_CHECKING:
    from ringkas.flows.cluster import Cluster


def _cluster(
    address: str | None, settings: Flow, needs_gpu: bool
) -> AbstractContextManager["Cluster | None"]:
    if not address:
        return nullcontext()
    with needing_extra("cluster"):
        from ringkas.flows.cluster import connected
    return connected(address, settings, needs_gpu)


def _publish_report(workspace: Workspace) -> None:
    report, runs = workspace.reports / "report.md", workspace.artifacts / "mlflow.json"
    if not (report.exists() and runs.exists()):
        return
    links = [
        f"[{name}]({run_page(run['experiment'], run['run'])})"
        for name, run in read_json(runs).items()
    ]
    # The figures are files beside the report, which Prefect's UI cannot reach.
    title, *lines = (line for line in read_lines(report) if not line.startswith("!["))
    text = "\n".join([title, "", f"MLflow runs: {', '.join(links)}", *lines])
    create_markdown_artifact(text, key="report", description=title.lstrip("# "))


@flow(name="ringkas-repro")
def repro(pipeline: Literal["main", "viesum"] = "main", cluster: str | None = None) -> None:
    settings = load_settings()
    file, workspace = "dvc.yaml", Workspace(settings.profile)
    if pipeline == "viesum":
        file, workspace = "viesum/dvc.yaml", viesum_workspace(settings.viesum.profile)
    durations = Durations(workspace.profile)
    try:
        set_damaged_locks_aside()
        stages = read_graph(file, settings, durations)
    except DvcException as error:
        raise RingkasError(f"DVC could not read {file}: {error}") from None
    requires = (settings.viesum.active if pipeline == "viesum" else settings.active).requires
    with _cluster(cluster or settings.flow.cluster, settings.flow, requires.gpu) as workers:
        states = Dispatcher(settings.flow, durations, workers).run(stages)
    if failed := [name for name, s in states.items() if s.is_failed() or s.is_crashed()]:
        raise RingkasError(f"these stages failed: {', '.join(sorted(failed))}")
    _publish_report(workspace)
