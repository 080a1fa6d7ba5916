"""Log every result to MLflow, and note which runs hold them."""

from ringkas.common.errors import say
from ringkas.common.files import write_json
from ringkas.config.profile import Profile
from ringkas.tracking.sync import sync


def run(profile: Profile) -> None:
    workspace, runs = profile.workspace, sync(profile)
    write_json(workspace.artifacts / "mlflow.json", runs)
    say(f"Read {workspace.reports / 'report.html'}. `make ui` shows the {len(runs)} runs.")
