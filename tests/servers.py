"""Real servers on loopback, each with a folder of its own."""

import subprocess
from contextlib import contextmanager

import psutil
import requests

from tests.helpers import free_port, loopback, wait_until


def family(process):
    return [parent := psutil.Process(process.pid), *parent.children(recursive=True)]


def alive(processes):
    def lives(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, processes))


def listening(processes):
    sockets = (each for process in alive(processes) for each in process.net_connections())
    return {each.laddr.ip for each in sockets if each.status == "LISTEN"}


def answers(address):
    try:
        return requests.get(address, timeout=30).ok
    except requests.ConnectionError:
        return False


@contextmanager
def background(folder, *command, env=None):
    """Its output goes to a log in `folder`."""
    folder.mkdir(exist_ok=True)
    with (folder / f"{command[1]}.log").open("a") as log:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
    try:
        yield process
    finally:
        for each in alive(family(process) if process.poll() is None else []):
            each.kill()
        process.wait()


@contextmanager
def prefect_server(folder):
    port = free_port()
    with background(folder, "ringkas", "flow-ui", "--port", str(port)):
        wait_until(lambda: answers(f"http://127.0.0.1:{port}/api/health"))
        yield f"http://127.0.0.1:{port}/api"


@contextmanager
def dvc_remote():
    """DVC's HTTP remote, in memory, so that no folder is shared."""
    files = {}

    def respond(path, body, method):
        if method == "POST":
            files[path] = body
        return (200, files[path] * (method != "POST")) if path in files else (404, b"")

    with loopback(respond, with_method=True) as address:
        yield address


@contextmanager
def dask_scheduler(folder):
    port = free_port()
    options = ["--host", "127.0.0.1", "--port", str(port), "--dashboard-address", "127.0.0.1:0"]
    with background(folder, "dask", "scheduler", *options, "--no-dashboard"):
        yield f"tcp://127.0.0.1:{port}"


def dask_worker(folder, scheduler, *options):
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    local += [
        "--nthreads",
        "1",
        "--no-nanny",
        "--local-directory",
        ".",
        "--preload",
        "ringkas.flows",
    ]
    return background(folder, "dask", "worker", scheduler, *local, *options)
