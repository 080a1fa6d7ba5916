"""Starting each stage as a Prefect task once those before it are done and it has room."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, Any

from prefect import Task, get_run_logger
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State
from prefect.states import Completed, Failed

from ringkas.common.errors import RingkasError, needing_extra
from ringkas.common.workspace import ON_CLUSTER_HEAD
from ringkas.config.profile import Profile
from ringkas.flows.children import run_module
from ringkas.flows.graph import Durations, Stage
from ringkas.flows.resources import Resources
from ringkas.flows.slots import Share, Slots

if TYPE_CHECKING:
    from ringkas.flows.cluster import Cluster

States = list[State[Any]]


def connect_cluster(
    address: str | None, resources: Resources, profile: Profile
) -> AbstractContextManager["Cluster | None"]:
    if not address:
        return nullcontext()
    with needing_extra("cluster"):
        from ringkas.flows.cluster import connected
    return connected(address, resources, profile)


class Dispatcher:
    def __init__(self, resources: Resources, profile: Profile, cluster: "Cluster | None") -> None:
        self._resources, self._durations, self._cluster = (
            resources,
            Durations(profile.name),
            cluster,
        )
        self._slots, self._stopping = Slots(resources), threading.Event()

    def run(self, stages: list[Stage]) -> dict[str, State[Any]]:
        """Where stages compete for room, the earlier in `stages` goes first."""
        waiting, done = list(stages), dict[str, State[Any]]()
        running: dict[Future[State[Any]], tuple[Stage, float]] = {}
        pool = ThreadPoolExecutor(len(stages))
        try:
            while waiting or running:
                full: set[bool] = set()
                for stage in [s for s in waiting if done.keys() >= set(s.upstream)]:
                    if job := self._job(stage, [done[name] for name in stage.upstream], full):
                        waiting.remove(stage)
                        running[pool.submit(copy_context().run, job)] = stage, time.monotonic()
                if not running:
                    time.sleep(0.2)  # another flow has the room
                for future in wait(running, 0.2, FIRST_COMPLETED).done:
                    stage, started = running.pop(future)
                    done[stage.name] = future.result()
                    if done[stage.name].name == "Completed":
                        self._durations.record(stage.name, time.monotonic() - started)
        finally:
            self._stopping.set()  # a cancellation reaches only this process
            pool.shutdown(wait=self._cluster is None)  # a cluster's end with its connection
        return done

    def _job(self, stage: Stage, after: States, full: set[bool]) -> Callable[[], State[Any]] | None:
        if not stage.stale or not all(state.is_completed() for state in after):
            return partial(self._skip, stage, after)
        if self._cluster and not stage.on_head:
            return partial(self._run_away, stage, after, self._cluster)
        # Or smaller stages would overtake a large one for ever.
        if (kind := self._slots.uses_gpu(stage)) not in full and (share := self._slots.take(stage)):
            return partial(self._run_here, stage, after, share)
        full.add(kind)
        return None

    def _task(self, stage: Stage, work: Callable[..., Any]) -> Task[..., Any]:
        retries, name = self._resources.retries, stage.name
        return Task(work, name=name, task_run_name=name, retries=retries, cache_policy=NO_CACHE)

    def _skip(self, stage: Stage, after: States) -> State[Any]:
        """Prefect leaves it as NotReady if a stage before it failed."""
        task = self._task(stage, lambda: Completed(name="UpToDate"))
        return task(wait_for=after, return_state=True)

    def _run_here(self, stage: Stage, after: States, share: Share) -> State[Any]:
        def reproduce() -> None:
            get_run_logger().info("Running with %s", share.variables)
            arguments = ["ringkas.flows.single_stage", stage.name]
            head = {ON_CLUSTER_HEAD: "1"} if self._cluster else {}
            run_module(arguments, share.variables | head, self._stopping.is_set)

        with share.locks:
            return self._task(stage, reproduce)(wait_for=after, return_state=True)

    def _run_away(self, stage: Stage, after: States, cluster: "Cluster") -> State[Any]:
        try:
            if cluster.prepare(stage):
                task = self._task(stage, lambda: cluster.run(stage))
                return task(wait_for=after, return_state=True)
        except RingkasError as error:
            get_run_logger().error("%s: %s", stage.name, error)
            return Failed(message=str(error))
        return self._skip(stage, after)
