"""Log every result to MLflow, and note which runs hold them."""

from ringkas.common.errors import say
from ringkas.common.files import write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, viesum_workspace
from ringkas.config import Settings
from ringkas.tracking.sync import sync, sync_viesum


def run(settings: Settings, pipeline: str = "") -> None:
    if pipeline == "viesum":
        workspace, runs = viesum_workspace(settings.viesum.profile), sync_viesum(settings)
    else:
        workspace, runs = Workspace(settings.profile), sync(settings)
    write_json(workspace.artifacts / "mlflow.json", runs)
    say(f"Read {workspace.reports / 'report.html'}. `make ui` shows the {len(runs)} runs.")


if __name__ == "__main__":
    run_stage(run)
