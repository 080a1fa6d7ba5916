"""Retraining on the user's articles in a checkout of its own, then the promotion gate."""

import os
import re
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Any

from dvc.repo import Repo
from dvc.utils.serialize import modify_yaml
from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.client.schemas.objects import State
from prefect.runtime import deployment
from prefect.schedules import Cron
from prefect.states import Completed
from prefect.types.entrypoint import EntrypointType

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, read_json
from ringkas.common.stage import die_with_parent
from ringkas.common.workspace import Workspace, project_root
from ringkas.config import PARAMS, Settings, load_settings, note_local_models, set_profile
from ringkas.corpora.custom import corpus_files
from ringkas.flows.checkout import Snapshot
from ringkas.flows.children import run_module
from ringkas.flows.locks import set_damaged_locks_aside
from ringkas.flows.repro import repro
from ringkas.flows.slots import first_free
from ringkas.tracking.addresses import run_page


def _settings() -> Settings:
    settings = load_settings(profile=load_settings().retraining.profile)
    if settings.active.data.articles != "custom":
        raise RingkasError(
            f"retraining.profile: {settings.profile} does not read your own articles"
        )
    return settings


def _point_at(root: Path, profile: str) -> None:
    """In the checkout's settings, make the corpus's path lead to the person's files."""
    set_profile(profile)
    with modify_yaml(PARAMS) as values:
        values["corpus"]["path"] = str(root / values["corpus"]["path"])
    note_local_models("main")


@task(name="gate", task_run_name="gate")
def _gate(profile: str) -> Row:
    run_module(["ringkas.stages.promote"], {})
    result = read_json(Workspace(profile).artifacts / "promotion.json")
    get_run_logger().info(result["message"])
    if "run" in result:
        link = f"[The evidence]({run_page(result['experiment'], result['run'])})"
        create_markdown_artifact(f"{result['message']}\n\n{link}", key="gate")
    return result


@flow(name="ringkas-retrain")
def retrain() -> State[Any]:
    """Learn from new articles, register the model, and promote it if it passes the gate."""
    if deployment.id:
        die_with_parent()
    root = project_root()
    with ExitStack() as stack:
        if not first_free([root / ".cache/locks/retraining.lock"], stack):
            return Completed(name="Skipped", message="Another retraining is under way.")
        stack.enter_context(chdir(root))
        profile, folder = _settings().profile, root / ".cache" / "retraining"
        # The root's MLflow store and translation cache serve the checkout too.
        os.environ.update(Snapshot.take().install(folder), DVC_ROOT=str(root))
        stack.enter_context(chdir(folder))
        _point_at(root, profile)
        set_damaged_locks_aside()
        with Repo() as repo:
            stale = repo.status(["dvc.yaml"])
        if stale:
            repro()
            run_module(["dvc", "gc", "--workspace", "--force"], {})  # MLflow has the old models
        result = _gate(profile)
    return Completed(name=result["outcome"].title().replace(" ", ""), message=result["message"])


def schedule() -> None:
    """Serve the deployment until it is stopped."""
    settings = _settings()
    corpus_files(settings.corpus)
    try:
        when = Cron(settings.retraining.cron, timezone=settings.retraining.timezone)
    except ValueError as error:
        raise RingkasError(f"retraining.cron: {error}") from None
    os.environ["DVC_ROOT"] = str(root := project_root())
    name = re.sub(r"\W+", "-", root.name)  # projects can share a server
    retrain.serve(name, schedule=when, entrypoint_type=EntrypointType.MODULE_PATH)
