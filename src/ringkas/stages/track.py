"""Log every result to MLflow, and note which runs hold them."""

from ringkas.common.errors import say
from ringkas.common.files import write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace
from ringkas.config import Settings
from ringkas.tracking.sync import sync


def run(settings: Settings) -> None:
    workspace, runs = Workspace(settings.profile), sync(settings)
    write_json(workspace.artifacts / "mlflow.json", runs)
    say(f"Read {workspace.reports / 'report.html'}. `make ui` shows the {len(runs)} runs.")


if __name__ == "__main__":
    run_stage(run)
