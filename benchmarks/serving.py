"""`ringkas serve` beside `mlflow models serve`, with one model, under load on loopback.

`python -m benchmarks.serving PROFILE`, after that profile's `ringkas` stage. The requests are its
test articles.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import mlflow
import numpy as np
import psutil
import requests

from ringkas.common.workspace import Workspace, read_split
from ringkas.text.cleaning import joined
from ringkas.tracking.addresses import CHAMPION, CHAMPION_URI, NAME
from ringkas.tracking.models import pyfunc_arguments

CLIENTS, ROUNDS, ARTICLES = 32, 3, 96  # articles in a round
LARGE_BATCH, SHORT_SENTENCES = 400, 6
SWAPS = (2, 1, 2, 1)  # the versions that become the champion in turn
_START_SECONDS = 180


class Server(NamedTuple):
    address: str
    process: psutil.Process

    def ask(self, documents: Sequence[str], language: str = "en") -> requests.Response:
        params = {"from": language, "check_language": False}
        body: Any = {"inputs": {"document": documents}, "params": params}
        return requests.post(f"{self.address}/invocations", json=body, timeout=600)

    def ping(self) -> requests.Response:
        return requests.get(f"{self.address}/ping", timeout=60)

    def load(self, articles: Sequence[str]) -> list[requests.Response]:
        with ThreadPoolExecutor(CLIENTS) as clients:
            return list(clients.map(lambda article: self.ask([article]), articles))


@contextmanager
def serving(*command: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = psutil.Popen([*command, "--port", str(port)], stdout=subprocess.DEVNULL)
    server, deadline = (
        Server(f"http://127.0.0.1:{port}", process),
        time.monotonic() + _START_SECONDS,
    )
    try:
        while True:
            with suppress(requests.ConnectionError):
                server.ping()
                break
            assert process.poll() is None and time.monotonic() < deadline, f"{command} is not up"
            time.sleep(0.5)
        yield server
    finally:
        for each in (*process.children(recursive=True), process):
            each.terminate()


def race(servers: dict[str, Server], articles: list[str]) -> None:
    rates: dict[str, list[float]] = {name: [] for name in servers}
    same = Counter[str]()
    for server in servers.values():
        server.load(articles[-CLIENTS:])  # each loads its translator on first use
    for start in range(0, ROUNDS * ARTICLES, ARTICLES):
        answers = {}
        for name, server in servers.items():
            started = time.perf_counter()
            responses = server.load(articles[start : start + ARTICLES])
            rates[name].append(ARTICLES / (time.perf_counter() - started))
            answers[name] = [response.json()["predictions"] for response in responses]
            ours = next(iter(answers.values()))
            same[name] += sum(a == b for a, b in zip(answers[name], ours, strict=True))
    ours_rate = median(next(iter(rates.values())))
    for name, rate in rates.items():
        print(
            f"{name}: {median(rate):.1f} articles a second; ours is {ours_rate / median(rate):.2f}x"
            f", and {same[name]} of {ROUNDS * ARTICLES} answers are the same"
        )


def latencies(server: Server, english: list[str], short: list[str]) -> None:
    seconds: dict[str, list[float]] = {"/ping": [], "A short Indonesian article": []}
    with ThreadPoolExecutor(1) as client:
        large, articles = client.submit(server.ask, english[:LARGE_BATCH]), cycle(short)
        while not large.done():
            for name, times in seconds.items():
                started = time.perf_counter()
                answer = server.ping() if name == "/ping" else server.ask([next(articles)], "id")
                answer.raise_for_status()
                times.append(time.perf_counter() - started)
            time.sleep(0.05)
        large.result().raise_for_status()
    for name, times in seconds.items():
        middle, tail = 1000 * np.percentile(times, [50, 99])
        print(f"{name}: median {middle:.0f} ms, 99th percentile {tail:.0f} ms, of {len(times)}")


def swaps(server: Server, articles: list[str]) -> None:
    answers: list[requests.Response] = []
    megabytes = [server.process.memory_info().rss >> 20]
    for version in SWAPS:
        mlflow.MlflowClient().set_registered_model_alias(NAME, CHAMPION, str(version))
        for _ in range(ROUNDS):
            answers += server.load(articles[:ARTICLES])
            if answers[-1].headers["Ringkas-Model"].endswith(f"/{version}"):
                break
        megabytes.append(server.process.memory_info().rss >> 20)
    statuses = Counter((a.status_code, a.headers["Ringkas-Model"]) for a in answers)
    print(f"Answers during {len(SWAPS)} changes of champion: {dict(statuses)}")
    print(f"Memory in MB, before and after each: {megabytes}")


def main(profile: str) -> None:
    workspace = Workspace(profile)
    model = workspace.model("Ringkas").resolve()
    test = read_split(workspace.artifacts / "corpus/articles", "test")
    english = [joined(article["document_eng"]) for article in test]
    short = [joined(article["document_ina"][:SHORT_SENTENCES]) for article in test]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), ExitStack() as stack:
        os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{Path(scratch, 'mlflow.db')}"
        with pyfunc_arguments(model, None) as arguments, mlflow.start_run():
            uri = mlflow.pyfunc.log_model(name="model", **arguments).model_uri
        for _ in set(SWAPS):
            mlflow.register_model(uri, NAME)
        mlflow.MlflowClient().set_registered_model_alias(NAME, CHAMPION, "1")
        ours = stack.enter_context(serving("ringkas", "serve", "--model", CHAMPION_URI))
        with ExitStack() as peers:
            servers = {"ringkas serve": ours}
            for workers in sorted({1, os.process_cpu_count()}):
                command = f"mlflow models serve -m {uri} --env-manager local --workers {workers}"
                if workers != 1:  # or the workers' threads would fight for the cores
                    command = f"env OMP_NUM_THREADS=1 {command}"
                peer = serving(*command.split(), "--host", "127.0.0.1", "--timeout", "600")
                servers[f"mlflow models serve --workers {workers}"] = peers.enter_context(peer)
            race(servers, english)
        latencies(ours, english, short)
        swaps(ours, english)


if __name__ == "__main__":
    main(sys.argv[1])
