"""`dvc repro` as a Prefect flow: one task for each stage, side by side where the graph allows."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from typing import Any

from prefect import Task, flow, get_run_logger
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State
from prefect.futures import PrefectFuture
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.states import Completed
from prefect.task_runners import ThreadPoolTaskRunner

from flows.graph import Stage, read_graph
from flows.server import start_server
from flows.slots import Slots
from ringkas.common.errors import RingkasError, exit_on_user_error
from ringkas.common.files import read_json, read_lines
from ringkas.common.workspace import Workspace
from ringkas.config import load_settings

_LOG_TAIL = 2000


def _reproduce(stage: Stage, slots: Slots, stopping: threading.Event) -> State[Any] | None:
    if not stage.stale:
        return Completed(name="UpToDate")
    command = [sys.executable, "-m", "flows.single_stage", stage.name]
    with slots.hold(stage) as limits, tempfile.TemporaryFile() as log:
        get_run_logger().info("Running with %s", limits)
        process = subprocess.Popen(
            command, env=os.environ | limits, stdout=log, stderr=log, start_new_session=True
        )
        while process.poll() is None:
            if stopping.wait(0.1):
                os.killpg(process.pid, signal.SIGKILL)  # stages are safe to kill at any moment
                process.wait()
        log.seek(0)
        output = log.read()[-_LOG_TAIL:].decode(errors="replace")
    if process.returncode:
        raise RingkasError(f"{stage.name} failed:\n{output}")
    return None


def _publish_report(workspace: Workspace) -> None:
    report, runs = workspace.reports / "report.md", workspace.artifacts / "mlflow.json"
    if not (report.exists() and runs.exists()):
        return
    # The figures are files beside the report, which Prefect's UI cannot reach.
    lines = [line for line in read_lines(report) if not line.startswith("![")]
    uri = os.environ.get("MLFLOW_TRACKING_URI", "")
    scheme, _, address = (uri if uri.startswith("http") else "http://127.0.0.1:5000").partition(
        "://"
    )
    server = f"{scheme}://{address.rpartition('@')[2].rstrip('/')}"  # without any password
    links = [
        f"- [{name}]({server}/#/experiments/{run['experiment']}/runs/{run['run']})"
        for name, run in read_json(runs).items()
    ]
    create_markdown_artifact("\n".join([*lines, "", "## MLflow runs", "", *links]), key="report")


@flow(name="ringkas-repro", task_runner=ThreadPoolTaskRunner(max_workers=256))
def repro() -> None:
    settings, stopping = load_settings(), threading.Event()
    slots = Slots(settings.flow, stopping)
    futures: dict[str, PrefectFuture[Any]] = {}

    def task_for(stage: Stage) -> Task[[], State[Any] | None]:
        return Task(
            lambda: _reproduce(stage, slots, stopping),
            name=stage.name,
            task_run_name=stage.name,
            retries=settings.flow.retries,
            retry_condition_fn=lambda *_, **__: not stopping.is_set(),
            cache_policy=NO_CACHE,
        )

    try:
        for stage in read_graph():
            upstream = [futures[name] for name in stage.upstream]
            futures[stage.name] = task_for(stage).submit(wait_for=upstream, return_state=False)
        for future in futures.values():
            future.wait()
    finally:
        stopping.set()  # a cancellation reaches only this process
    if failed := [name for name, future in futures.items() if future.state.is_failed()]:
        raise RingkasError(f"these stages failed: {', '.join(failed)}")
    _publish_report(Workspace(settings.profile))


if __name__ == "__main__":
    with exit_on_user_error():
        load_settings()
        with temporary_settings({PREFECT_API_URL: PREFECT_API_URL.value() or start_server()}):
            repro()
