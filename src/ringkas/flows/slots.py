"""Sharing out GPUs and cores. A slot is a file lock, so a dead process's is free at once."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import pooch
from filelock import FileLock, Timeout

from ringkas.common.errors import RingkasError
from ringkas.flows.graph import Stage
from ringkas.flows.resources import Resources


@dataclass(frozen=True)
class Share:
    locks: ExitStack  # closing it gives the share back
    variables: dict[str, str]  # that keep a stage within it


def first_free(paths: Iterable[Path], locks: ExitStack) -> Path | None:
    for path in paths:
        with suppress(Timeout):
            locks.enter_context(FileLock(path, blocking=False, thread_local=False))
            return path
    return None


def _visible_gpus(chosen: list[int] | None) -> list[str]:
    """A scheduler such as SLURM names a job's devices. `chosen` counts within those."""
    named = os.environ.get("CUDA_VISIBLE_DEVICES")
    if chosen is None:
        import torch

        chosen = list(range(torch.cuda.device_count()))
    if named is None:
        return list(map(str, chosen))
    allowed = [name.strip() for name in named.split(",") if name.strip()]
    if allowed and (beyond := [number for number in chosen if number >= len(allowed)]):
        raise RingkasError(
            f"gpus has {beyond[0]}, but CUDA_VISIBLE_DEVICES={named} allows {len(allowed)}; "
            "flows/resources.yaml counts those from 0"
        )
    return [allowed[number] for number in chosen] if allowed else []


class Slots:
    def __init__(self, resources: Resources) -> None:
        self._resources, self._gpus = resources, _visible_gpus(resources.gpus)
        # In the user's cache, so that flows in other checkouts share the same slots. Under SLURM,
        # two jobs on one machine each call their own GPU 0.
        place = os.uname().nodename + os.environ.get("SLURM_JOB_ID", "")
        self._folder = Path(pooch.os_cache("ringkas"), "slots", place)
        usable = getattr(os, "sched_getaffinity", lambda _: range(os.cpu_count() or 1))(0)
        self._cores = [self._folder / f"core-{core}" for core in sorted(usable)]

    def uses_gpu(self, stage: Stage) -> bool:
        return bool(stage.gpus and self._gpus)

    def take(self, stage: Stage) -> Share | None:
        """All that the stage needs, or nothing."""
        take = self._take_gpus if self.uses_gpu(stage) else self._take_cores
        with ExitStack() as locks:
            variables = take(stage, locks)
            return Share(locks.pop_all(), variables) if variables else None

    def _take_gpus(self, stage: Stage, locks: ExitStack) -> dict[str, str] | None:
        if stage.gpus > len(self._gpus):
            raise RingkasError(f"{stage.name} wants {stage.gpus} GPUs; there are {len(self._gpus)}")
        jobs, taken = range(self._resources.jobs_per_gpu), list[str]()
        for _ in range(stage.gpus):
            # Every GPU gets a first job before any gets a second.
            slots = {
                self._folder / f"gpu-{gpu}-{job}": gpu
                for job in jobs
                for gpu in self._gpus
                if gpu not in taken
            }
            if not (slot := first_free(slots, locks)):
                return None
            taken.append(slots[slot])
        even = max(1, len(self._cores) // (len(self._gpus) * len(jobs)))
        return _threads(self._resources.threads or even) | {"CUDA_VISIBLE_DEVICES": ",".join(taken)}

    def _take_cores(self, stage: Stage, locks: ExitStack) -> dict[str, str] | None:
        cores, processes = len(self._cores), max(1, stage.gpus)
        wanted = self._resources.threads or (cores if stage.runs_alone else 1)
        threads = max(1, min(wanted, cores // processes))
        if not all(first_free(self._cores, locks) for _ in range(min(cores, threads * processes))):
            return None
        # A stage that wants no GPU may still check that there is one, as `download` does.
        return _threads(threads) | ({"CUDA_VISIBLE_DEVICES": ""} if stage.gpus else {})


def _threads(count: int) -> dict[str, str]:
    return {f"{library}_NUM_THREADS": str(count) for library in ("OMP", "MKL", "OPENBLAS", "RAYON")}
