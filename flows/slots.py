"""Sharing out GPUs and cores. A slot is a file lock, so a dead process's is free at once."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pooch
from filelock import FileLock, Timeout

from flows.graph import Stage
from ringkas.config import Flow


def _visible_gpus() -> list[str]:
    import torch

    count, named = torch.cuda.device_count(), os.environ.get("CUDA_VISIBLE_DEVICES")
    # A scheduler such as SLURM names the devices; PyTorch's numbers count within those.
    return named.split(",")[:count] if named else [str(index) for index in range(count)]


class Slots:
    def __init__(self, settings: Flow, stopping: threading.Event) -> None:
        self._threads, self._stopping = settings.threads, stopping
        # In the user's cache, so that flows in other checkouts share the same slots.
        self._folder = Path(pooch.os_cache("ringkas"), "slots", os.uname().nodename)
        gpus = _visible_gpus() if settings.gpus is None else list(map(str, settings.gpus))
        self._gpus = {f"gpu-{g}-{job}": g for job in range(settings.jobs_per_gpu) for g in gpus}
        usable = getattr(os, "sched_getaffinity", lambda _: range(os.cpu_count() or 1))(0)
        self._cores = [f"core-{core}" for core in sorted(usable)]

    @contextmanager
    def hold(self, stage: Stage) -> Iterator[dict[str, str]]:
        """Wait for the stage's share of the machine, and yield the variables that keep it there."""
        cores = len(self._cores)
        if stage.wants_gpu and self._gpus:
            with self._take(list(self._gpus), 1) as (slot,):
                yield _limits(self._threads or max(1, cores // len(self._gpus)), self._gpus[slot])
        else:
            threads = min(cores, self._threads or (cores if stage.runs_alone else 1))
            with self._take(self._cores, threads):
                # A stage that wants no GPU may still check that there is one, as `download` does.
                yield _limits(threads, "" if stage.wants_gpu else None)

    @contextmanager
    def _take(self, names: list[str], count: int) -> Iterator[list[str]]:
        while not self._stopping.is_set():
            with ExitStack() as locks:
                taken: list[str] = []
                for name in names:
                    if len(taken) < count:
                        with suppress(Timeout):
                            locks.enter_context(FileLock(self._folder / name, blocking=False))
                            taken.append(name)
                if len(taken) == count:
                    yield taken
                    return
            self._stopping.wait(0.2)
        raise InterruptedError("the flow is stopping")


def _limits(threads: int, gpu: str | None) -> dict[str, str]:
    limits = {f"{library}_NUM_THREADS": str(threads) for library in ("OMP", "MKL", "OPENBLAS")}
    return limits if gpu is None else limits | {"CUDA_VISIBLE_DEVICES": gpu}
