"""Time Ringkas and its peers in turns, each in a process of its own, and write the ratios.

`python -m benchmarks.speed [CASE…]` runs some cases only, and then writes no file.
"""

import multiprocessing
import os
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import torch

from benchmarks import contenders, workload
from benchmarks.contenders import Round
from benchmarks.workload import load_study
from ringkas.common.errors import exit_on_user_error, say
from ringkas.common.files import Row, write_json
from ringkas.config.study import StudyProfile

ROUNDS = 5
OURS = "Ringkas"
Contender = Callable[[Path, StudyProfile], Round]
_round: Round  # of the one contender that a worker process holds


def _training(steps: int) -> dict[str, Contender]:
    peer = partial(contenders.train_peer, steps=steps)
    entries: dict[str, Contender] = {
        OURS: partial(contenders.train_ringkas, steps=steps),
        "transformers Marian": partial(peer, marian=True, compiled=False),
        "torch.nn.Transformer": partial(peer, marian=False, compiled=False),
    }
    if shutil.which("c++"):
        entries["transformers Marian, torch.compile"] = partial(peer, marian=True, compiled=True)
    return entries


def _decoding(gpu: bool, **work: Any) -> dict[str, Contender]:
    entries: dict[str, Contender] = {OURS: partial(contenders.decode_ringkas, **work)}
    if gpu:
        return entries | {"transformers Marian": partial(contenders.decode_marian, **work)}
    cores = torch.get_num_threads()
    for workers, threads in [(1, cores), (min(cores, work["batch"]), 1)]:
        entries[f"CTranslate2 int8, inter_threads={workers}, intra_threads={threads}"] = partial(
            contenders.decode_ctranslate2, **work, workers=workers, threads=threads
        )
    return entries


CASES = {
    "train_cpu": _training(steps=1),
    "decode_cpu_b64": _decoding(gpu=False, batch=64, calls=1, beam=1),
    "decode_cpu_b1": _decoding(gpu=False, batch=1, calls=12, beam=1),
    "decode_cpu_beam": _decoding(gpu=False, batch=32, calls=1, beam=4),
    "train_gpu": _training(steps=50),
    "decode_gpu": _decoding(gpu=True, batch=512, calls=1, beam=1),
}


def _set_up(contender: Contender, folder: Path, paper: StudyProfile, gpu: bool) -> None:
    global _round
    if not gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    _round = contender(folder, paper)
    _documents_per_second(0)  # warm-up and compiling; leaving that out favours the compiled peer


def _documents_per_second(index: int) -> float:
    started = time.perf_counter()
    documents = _round(index)
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()  # a peer may only have queued its work
    return documents / (time.perf_counter() - started)


def _peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // (2**20 if sys.platform == "darwin" else 2**10)


def race(case: str, folder: Path, paper: StudyProfile) -> Row:
    with ExitStack() as stack:
        workers = {}
        for name, contender in CASES[case].items():
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            workers[name] = stack.enter_context(pool)
            pool.submit(_set_up, contender, folder, paper, case.endswith("gpu")).result()
        rates: dict[str, list[float]] = {name: [] for name in workers}
        for index in range(1, ROUNDS + 1):
            for name, pool in workers.items():
                rates[name].append(pool.submit(_documents_per_second, index).result())
        memory = {name: pool.submit(_peak_megabytes).result() for name, pool in workers.items()}
    medians = {name: round(median(values), 2) for name, values in rates.items()}
    fastest = max(medians.keys() - {OURS}, key=medians.__getitem__)
    for name, rate in medians.items():
        say(f"{case:<16} {rate:8.2f} documents/s  {name}")
    # A process's peak is at least its parent's, which hides that of the smaller decoding cases.
    peaks = {"ours_peak_mb": memory[OURS], "peer_peak_mb": memory[fastest]}
    return {
        "case": case,
        "ours": medians[OURS],
        "peer": medians[fastest],
        "peer_name": fastest,
        "ratio": round(medians[OURS] / medians[fastest], 2),
    } | (peaks if case == "train_cpu" else {})


def main(chosen: list[str]) -> None:
    paper, results = load_study("paper"), []
    with tempfile.TemporaryDirectory() as scratch:
        workload.prepare(paper, Path(scratch))
        for case in chosen or CASES:
            if case.endswith("gpu") and not torch.cuda.is_available():
                say(f"{case:<16} not measured: there is no GPU")
            else:
                results.append(race(case, Path(scratch), paper))
    for result in results:
        print(f"{result['case']:<16} {result['ratio']:.2f}x {result['peer_name']}")
    if not chosen:
        write_json(Path("reports/speed.json"), results)


if __name__ == "__main__":
    with exit_on_user_error():
        main(sys.argv[1:])
