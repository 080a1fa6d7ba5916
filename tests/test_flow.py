"""The flow, with real Prefect and DVC, on a graph of stages that only wait."""

import json
import signal
from itertools import combinations

import psutil
import pytest
from ruamel.yaml import YAML

from tests.helpers import Project, wait_until

WORK = """
import json, os, pathlib, sys, time
from ringkas.common.stage import die_with_parent
die_with_parent()
name, started = sys.argv[1], time.time()
pathlib.Path(f"{name}.pid").write_text(str(os.getpid()))
while pathlib.Path(f"{name}.hold").exists():
    time.sleep(0.1)
time.sleep(2)
with open("log.jsonl", "a") as log:
    print(json.dumps([name, os.getenv("CUDA_VISIBLE_DEVICES"), started, time.time()]), file=log)
sys.exit(1) if pathlib.Path(f"{name}.fail").exists() else pathlib.Path(name).touch()
"""
FLOW = ("python", "-m", "flows.repro")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("flow"))
    stages = {
        name: {"cmd": f"python work.py {name}", "deps": ["work.py", *deps], "outs": [name]}
        for name, deps in {"a": "", "b": "", "c": "", "d": "", "e": "abcd"}.items()
    }
    for name in "abcd":
        stages[name]["meta"] = {"gpu": True}
    YAML().dump({"stages": stages}, project.folder / "dvc.yaml")
    (project.folder / "work.py").write_text(WORK)
    (project.folder / "dvc.lock").unlink()
    with project.params() as params:
        params["flow"]["gpus"] = [0, 1]
    return project


def read_log(project):
    path = project.folder / "log.jsonl"
    entries = [json.loads(line) for line in path.read_text().splitlines()]
    path.unlink()
    return entries


def test_a_failure_is_retried_and_named_while_the_rest_finishes(project):
    (project.folder / "b.fail").touch()
    assert "error: these stages failed: b\n" in project.run(*FLOW, succeeds=False)
    entries = read_log(project)
    assert sorted(name for name, *_ in entries) == ["a", "b", "b", "c", "d"]
    assert {gpu for _, gpu, *_ in entries} == {"0", "1"}
    for (_, gpu, start, end), (_, other, other_start, other_end) in combinations(entries, 2):
        assert gpu != other or end <= other_start or other_end <= start
    (project.folder / "b.fail").unlink()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_flow_stops_its_stages(project, stop):
    pid = project.folder / "b.pid"
    pid.unlink(missing_ok=True)
    (project.folder / "b.hold").touch()
    flow = project.start(*FLOW)
    try:
        wait_until(lambda: pid.exists() and pid.read_text())
        stage, family = (
            psutil.Process(int(pid.read_text())),
            psutil.Process(flow.pid).children(True),
        )
        flow.send_signal(stop)
        flow.wait(60)
        wait_until(
            lambda: not any(p.is_running() and p.status() != "zombie" for p in [stage, *family]), 30
        )
    finally:
        (project.folder / "b.hold").unlink()


def test_a_rerun_does_only_what_is_left_and_leaves_dvc_clean(project):
    project.run(*FLOW)
    assert [name for name, *_ in read_log(project)][-2:] == ["b", "e"]
    assert "up to date" in project.run("dvc", "status")
