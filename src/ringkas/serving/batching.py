"""Joining concurrent requests into batches, on a thread that leaves the event loop free."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

# A request waits for the batch under way, so a batch is only as large as pays in speed.
_BATCH, _BATCH_CHARACTERS = 64, 400_000
Work = Callable[[list[str]], Sequence[Any]]


@dataclass
class _Job:
    key: Hashable  # jobs with the same one can share a batch
    work: Work
    waiting: deque[str]
    answers: list[Any] = field(default_factory=list)
    done: Future[list[Any]] = field(default_factory=Future)


class Lane:
    """Jobs take turns, a document at a time, so a large one holds up no small one for long."""

    def __init__(self) -> None:
        self._jobs, self._changed = deque[_Job](), threading.Condition()
        threading.Thread(target=self._run, daemon=True).start()

    async def submit(self, key: Hashable, work: Work, texts: Sequence[str]) -> list[Any]:
        """Cancelling this drops the texts that have not been started."""
        job = _Job(key, work, deque(texts))
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()
        return await asyncio.wrap_future(job.done)

    def _run(self) -> None:
        while True:
            self._answer(self._next_batch())

    def _next_batch(self) -> list[tuple[_Job, str]]:
        with self._changed:
            while True:
                self._jobs = deque(j for j in self._jobs if j.waiting and not j.done.done())
                if self._jobs:
                    break
                self._changed.wait()
            turns = deque(job for job in self._jobs if job.key == self._jobs[0].key)
            batch, room = list[tuple[_Job, str]](), _BATCH_CHARACTERS
            while turns and len(batch) < _BATCH and room > 0:
                batch.append((job := turns.popleft(), job.waiting.popleft()))
                room -= len(batch[-1][1])
                turns += [job] if job.waiting else []
            served = {id(job) for job, _ in batch}
            self._jobs = deque(sorted(self._jobs, key=lambda job: id(job) in served))
            return batch

    def _answer(self, batch: list[tuple[_Job, str]]) -> None:
        jobs = {id(job): job for job, _ in batch}.values()
        try:
            answers = batch[0][0].work([text for _, text in batch])
        except Exception as error:
            for job in jobs:
                if len(jobs) > 1:  # one request's fault is no other's
                    self._answer([entry for entry in batch if entry[0] is job])
                elif job.done.set_running_or_notify_cancel():
                    job.done.set_exception(error)
            return
        for (job, _), answer in zip(batch, answers, strict=True):
            job.answers.append(answer)
        for job in jobs:
            if not job.waiting and job.done.set_running_or_notify_cancel():
                job.done.set_result(job.answers)
