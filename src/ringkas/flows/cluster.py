"""Stages on a Dask cluster. Code travels with the task, and data through the DVC remote."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from distributed import Client, KilledWorker
from dvc.exceptions import DvcException
from dvc.repo import Repo, lock_repo
from dvc.stage.cache import RunCacheNotFoundError
from dvc.utils.serialize import modify_yaml
from prefect import get_run_logger

from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.config.profile import Profile
from ringkas.flows import worker
from ringkas.flows.checkout import Snapshot
from ringkas.flows.graph import Stage
from ringkas.flows.resources import Resources


class Cluster:
    def __init__(
        self, client: Client, snapshot: Snapshot, resources: Resources, needs_gpu: bool
    ) -> None:
        self._client, self._snapshot, self._resources = client, snapshot, resources
        self._project = fingerprint(os.uname().nodename, str(Path.cwd()))[:16]
        self._one_at_a_time = threading.Lock()  # DVC's objects are not made for threads
        self._pushed: set[str] = set()
        self._has_gpus = needs_gpu
        get_run_logger().info("Waiting for a Dask worker.")
        client.wait_for_workers(1)

    @contextmanager
    def _repo(self) -> Iterator[Repo]:
        try:
            with self._one_at_a_time, Repo(_wait_for_lock=True) as repo, lock_repo(repo):
                yield repo
        except DvcException as error:
            raise RingkasError(f"DVC could not exchange data with its remote: {error}") from None

    def prepare(self, stage: Stage) -> bool:
        """Push what the stage reads, unless its result is here already. Say whether it must run."""
        with self._repo() as repo:
            dvc_stage = repo.stage.get_target(stage.name)
            if not dvc_stage.changed():
                return False
            with suppress(RunCacheNotFoundError):
                repo.stage_cache.restore(dvc_stage)
                dvc_stage.save()
                dvc_stage.dump(update_pipeline=False)
                return False
            if unsent := set(stage.upstream) - self._pushed:
                repo.push(sorted(unsent))
                self._pushed |= unsent
        return True

    def run(self, stage: Stage) -> None:
        """Prefect's task stays on this machine, so a worker need not reach its server."""
        lock, key = worker.lock_entry(stage.name)
        with self._repo():
            recorded = {str(lock): lock.read_bytes()} if lock.exists() else {}
        snapshot = replace(self._snapshot, files=self._snapshot.files | recorded)
        order = worker.Order(self._project, snapshot, self._resources, stage)
        placing = {"resources": self._placement(stage), "priority": stage.urgency}
        try:
            entry = self._client.submit(worker.reproduce, order, pure=False, **placing).result()
        except KilledWorker:
            raise RingkasError("each worker that ran it died; see their logs") from None
        with self._repo() as repo:
            with modify_yaml(lock) as values:
                values.setdefault("schema", "2.0")
                values.setdefault("stages", {})[key] = entry
            repo.pull([stage.name], force=True)
            repo.stage_cache.save(repo.stage.get_target(stage.name))
        self._pushed.add(stage.name)

    def _placement(self, stage: Stage) -> dict[str, int]:
        workers = self._client.scheduler_info(n_workers=-1)["workers"].values()
        # Remembered, as the workers that have GPUs may be away for a while.
        self._has_gpus |= any(each["resources"].get("GPU") for each in workers)
        return {"GPU": stage.gpus} if stage.gpus and self._has_gpus else {}


@contextmanager
def connected(address: str, resources: Resources, profile: Profile) -> Iterator[Cluster]:
    """If the profile requires a GPU, its GPU stages wait for a worker that declares one."""
    if not (snapshot := Snapshot.take(profile.name)).remote:
        raise RingkasError("a cluster needs a DVC remote; add one with `dvc remote add --default`")
    with Client(address) as client:
        yield Cluster(client, snapshot, resources, profile.requires.gpu)
