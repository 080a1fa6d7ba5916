"""Bring MLflow up to date from the stages' files: one run for each result, however it arrived."""

import time

import mlflow

from ringkas.common.files import Row, fingerprint, read_json
from ringkas.common.workspace import Workspace
from ringkas.config.profile import Profile
from ringkas.evaluation.results import Result
from ringkas.tracking.runs import MODEL_TAG, NOTE_TAG, RESULT_TAG, ResultRun, losses
from ringkas.tracking.store import runs_tagged, writing_to

LIVE_TAG, _REPORT_TAG = "ringkas.live", "ringkas.report"
_GUIDE = (
    "There is one run for each system and baseline. Search for `tags.in_paper = 'yes'` to get the "
    "paper's own. A run's artifacts hold its intervals, its outputs and the report."
)


def sync(profile: Profile) -> dict[str, Row]:
    """Log what is new and has been reported, and return each system's run and model."""
    workspace, logged = profile.workspace, {}
    about, report = workspace.artifacts / "about.json", workspace.reports / "report.html"
    with writing_to(workspace) as (client, experiment):
        _show_training(client, experiment, workspace)
        if not (about.exists() and report.exists()):
            return {}
        described, edition = read_json(about), fingerprint(report)
        client.set_experiment_tag(experiment, NOTE_TAG, f"{described['description']} {_GUIDE}")
        for row in filter(described["systems"].__contains__, profile.rows):
            if not (result := _current_result(workspace, row)):
                continue
            wanted = ResultRun(profile, row, result, described["systems"][row])
            run = _finished(client, experiment, wanted.key) or wanted.log(client, experiment)
            tags = client.get_run(run).data.tags
            if tags.get(_REPORT_TAG) != edition:
                client.log_artifact(run, str(report))
                client.set_tag(run, _REPORT_TAG, edition)
            logged[row] = {"experiment": experiment, "run": run, "model": tags.get(MODEL_TAG)}
    return logged


def _current_result(workspace: Workspace, row: str) -> Result | None:
    """None while it is being made again, or if its model has been retrained since."""
    if not (workspace.evaluation(row) / Result.FILE).exists():
        return None
    result, model = Result.read(workspace.evaluation(row)), workspace.model(row)
    if result.not_run or (
        result.model and not (model.exists() and fingerprint(model) == result.model)
    ):
        return None
    return result


def _finished(client: mlflow.MlflowClient, experiment: str, key: str) -> str | None:
    for run in runs_tagged(client, experiment, RESULT_TAG, key):
        if run.info.status == "FINISHED":
            return str(run.info.run_id)
        client.delete_run(run.info.run_id)  # an attempt that was cut short
    return None


def sync_training(workspace: Workspace) -> None:
    with writing_to(workspace) as (client, experiment):
        _show_training(client, experiment, workspace)


def _show_training(client: mlflow.MlflowClient, experiment: str, workspace: Workspace) -> None:
    """A passing run for each model that is still training, removed once its result exists."""
    shown = {r.data.tags[LIVE_TAG]: r for r in runs_tagged(client, experiment, LIVE_TAG, "%")}
    for path in workspace.checkpoints.rglob("curve.json"):
        try:
            live = read_json(path)
        except FileNotFoundError:
            continue  # it finished just now
        name = f"{path.parents[1].relative_to(workspace.checkpoints)} (training)"
        key = fingerprint(name, live["fingerprint"])
        run = shown.pop(key, None) or client.create_run(experiment, None, {LIVE_TAG: key}, name)
        seen = len(client.get_metric_history(run.info.run_id, "validation_loss"))
        client.log_batch(
            run.info.run_id, metrics=losses(live["curve"][seen:], int(time.time() * 1000))
        )
    for run in shown.values():
        client.delete_run(run.info.run_id)
