"""Bring MLflow up to date from the stages' files: one run for each result, however it arrived."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mlflow
import pandas
from mlflow.entities import Metric, Param

from ringkas.common.files import Row, fingerprint, read_json
from ringkas.common.workspace import Workspace
from ringkas.config.profile import Profile
from ringkas.evaluation.results import Result
from ringkas.tracking.models import log_model
from ringkas.tracking.store import runs_tagged, writing_to
from ringkas.training.record import TrainingRecord

RESULT_TAG, LIVE_TAG = "ringkas.result", "ringkas.live"


def sync(profile: Profile) -> dict[str, Row]:
    """Log what is new, and return each system's run and model."""
    workspace, logged = profile.workspace, {}
    with writing_to(workspace) as (client, experiment):
        for name in profile.rows:
            if not (workspace.evaluation(name) / Result.FILE).exists():
                continue
            result = Result.read(workspace.evaluation(name))
            if result.not_run or (result.model and not workspace.card(name).exists()):
                continue  # not run, or not yet reported
            folder = workspace.model(name)
            if result.model and not (folder.exists() and fingerprint(folder) == result.model):
                continue  # retrained since it was scored
            run = _run_for(client, experiment, profile, name, result)
            logged[name] = {
                "experiment": experiment,
                "run": run.info.run_id,
                "model": run.data.tags.get("ringkas.model_uri"),
            }
        _show_training(client, experiment, workspace)
    return logged


def sync_training(workspace: Workspace) -> None:
    with writing_to(workspace) as (client, experiment):
        _show_training(client, experiment, workspace)


def _run_for(
    client: mlflow.MlflowClient, experiment: str, profile: Profile, name: str, result: Result
) -> mlflow.entities.Run:
    workspace = profile.workspace
    training = TrainingRecord.read(workspace.training(name)) if result.model else TrainingRecord()
    params = _params(result, training)
    key = fingerprint(name, result.model_dump(), params)
    for run in runs_tagged(client, experiment, RESULT_TAG, key):
        if run.info.status == "FINISHED":
            return run
        client.delete_run(run.info.run_id)  # an attempt that was cut short
    timing = read_json(workspace.evaluation(name) / "run.json")
    tags = {
        RESULT_TAG: key,
        "kind": result.kind,
        "data": "synthetic" if profile.synthetic else "real",
        "mlflow.source.name": "dvc.yaml",
        "mlflow.source.git.commit": timing["git_commit"],
        "uncommitted_code": str(timing["uncommitted_code"]),
    }
    with mlflow.start_run(experiment_id=experiment, run_name=name, tags=tags) as active:
        client.log_batch(
            active.info.run_id,
            metrics=list(_metrics(result, training, timing)),
            params=[Param(key, str(value)) for key, value in params.items()],
        )
        if result.model:
            card = workspace.card(name)
            mlflow.set_tag("mlflow.note.content", card.read_text(encoding="utf-8"))
            if uri := log_model(Path(name).name, workspace.model(name), result.beam, card):
                mlflow.set_tag("ringkas.model_uri", uri)
    return client.get_run(active.info.run_id)


def _params(result: Result, training: TrainingRecord) -> Row:
    params = result.model_dump(
        include={"kind", "seeds", "beam", "tokenizer"}, exclude_defaults=True
    )
    if recipe := training.recipe or next(iter(training.seeds), None):
        params |= recipe.model_dump(include={"architecture", "training", "device", "precision"})
    hashes = result.data | training.data
    nested = params | {"model": training.settings, "sha256": hashes}
    return dict(pandas.json_normalize(nested).to_dict("records")[0])


def _curve(curve: list[Row], prefix: str = "") -> list[Metric]:
    now = int(time.time() * 1000)
    return [
        Metric(prefix + key, value, now, point["step"])
        for point in curve
        for key, value in point.items()
        if key != "step"
    ]


def _metrics(result: Result, training: TrainingRecord, timing: Row) -> Iterator[Metric]:
    values: dict[str, Any] = {}
    for metric, estimate in result.scores.items():
        values[metric] = estimate["value"]
        values |= {
            f"uncertainty/{metric}_{end}": estimate[end] for end in ("low", "high", "spread")
        }
    for metric, reading in result.reading.items():
        values[f"shuffled/{metric}"] = reading["shuffled"]["value"]
    values["untranslated_share"] = result.measures.get("untranslated_share")
    values["speed/decoded_per_second"] = timing.get("documents_per_second")
    for index, run in enumerate(training.seeds):
        yield from _curve(run.curve, f"seed-{run.seed}/" if index else "")
        if index == 0:
            values["speed/trained_per_second"] = run.examples_per_second
            values["speed/training_seconds"] = run.seconds
            values |= {
                f"training/{key}": getattr(run, key) for key in ("parameters", "steps", "best_step")
            }
    now = int(time.time() * 1000)
    yield from (Metric(key, value, now, 0) for key, value in values.items() if value is not None)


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
        client.log_batch(run.info.run_id, metrics=_curve(live["curve"][seen:]))
    for run in shown.values():
        client.delete_run(run.info.run_id)
