"""One stage on a Dask worker, in a checkout under the folder where the worker was started."""

import time
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from distributed import get_worker
from dvc.utils.serialize import load_yaml

from ringkas.common.errors import RingkasError
from ringkas.flows.checkout import Snapshot
from ringkas.flows.children import run_module
from ringkas.flows.graph import Stage
from ringkas.flows.resources import Resources
from ringkas.flows.slots import Slots, first_free


@dataclass(frozen=True)
class Order:
    project: str  # tells one project's checkouts from another's
    snapshot: Snapshot
    resources: Resources
    stage: Stage


def lock_entry(stage: str) -> tuple[Path, str]:
    """The lock file that records a stage, and the stage's key in it."""
    pipeline, _, key = stage.rpartition(":")
    return Path(pipeline or "dvc.yaml").with_suffix(".lock"), key


def _unwanted() -> bool:
    """Dask cannot interrupt a thread. It marks the task when its flow is cancelled or dies."""
    worker = get_worker()
    return worker.state.tasks[worker.get_current_task()].state == "cancelled"


def reproduce(order: Order) -> Any:
    """Return the stage's entry in `dvc.lock`. Its outputs are then in the DVC remote."""
    home, stage = Path(".cache", "worker", order.project).resolve(), order.stage
    slots = Slots(order.resources)
    while not (share := slots.take(stage)):
        if _unwanted():
            raise RingkasError("the flow has stopped")
        time.sleep(0.2)
    with share.locks, ExitStack() as locks:
        lock = first_free((home / f"checkout-{number}.lock" for number in count()), locks)
        assert lock
        folder = lock.with_suffix("")
        variables = share.variables | order.snapshot.install(folder)
        # So that a retry finds its checkpoint from any of this machine's checkouts.
        (home / "shared").mkdir(exist_ok=True)
        if not (folder / ".cache").exists():
            (folder / ".cache").symlink_to(home / "shared")
        arguments = ["ringkas.flows.single_stage", stage.name, "--after", *stage.upstream]
        run_module(arguments, variables, _unwanted, folder)
        path, key = lock_entry(stage.name)
        return load_yaml(folder / path)["stages"][key]
