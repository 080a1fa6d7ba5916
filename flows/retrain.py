"""Retraining on the user's articles in a checkout of its own, then the promotion gate."""

from typing import Any

from prefect import flow, get_run_logger, task
from prefect.client.schemas.objects import State
from prefect.runtime import deployment
from prefect.states import Completed

from flows.repro import repro
from ringkas.common.files import Row, read_json
from ringkas.common.orphans import die_with_parent
from ringkas.config.loading import folder_of
from ringkas.config.profile import Profile
from ringkas.flows.alerts import alert
from ringkas.flows.children import run_module
from ringkas.flows.graph import read_graph
from ringkas.flows.publishing import publish_decision
from ringkas.flows.retraining import retraining_checkout


@task(task_run_name="gate")
def gate(profile: Profile) -> Row:
    run_module(["ringkas.stages", "promote"], {}, folder=folder_of(profile.name))
    decision = read_json(profile.workspace.artifacts / "promotion.json")
    get_run_logger().info(decision["message"])
    publish_decision(decision)
    return decision


@flow(name="ringkas-retrain", on_completion=[alert], on_failure=[alert], on_crashed=[alert])
def retrain(profile: str = "custom") -> State[Any]:
    """Learn from new articles, register the model, and promote it if it passes the gate."""
    if deployment.id:
        die_with_parent()
    with retraining_checkout(profile) as settings:
        if not settings:
            return Completed(name="Skipped", message="Another retraining is under way.")
        if any(stage.stale for stage in read_graph(settings)):
            repro(profile)
            run_module(["dvc", "gc", "--workspace", "--force"], {})  # MLflow has the old models
        decision = gate(settings)
    return Completed(name=decision["outcome"].title().replace(" ", ""), message=decision["message"])
