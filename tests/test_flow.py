"""The flow, with real Prefect, DVC and Dask, on graphs of stages that only wait."""

import json
import signal
import threading
import time
from contextlib import ExitStack
from functools import partial
from itertools import combinations

import psutil
import pytest
import requests
from ruamel.yaml import YAML

from ringkas.common.errors import RingkasError
from ringkas.flows.graph import Stage
from ringkas.flows.resources import Resources
from ringkas.flows.slots import Slots
from tests import servers
from tests.helpers import Project, wait_until

WORK = """
import json, os, pathlib, sys, time
from ringkas.common.orphans import die_with_parent
die_with_parent()
notes, name, seconds, *reads = sys.argv[1:]
notes, started = pathlib.Path(notes), time.time()
(notes / f"{name}.pid").write_text(str(os.getpid()))
while (notes / f"{name}.hold").exists():
    time.sleep(0.1)
time.sleep(float(seconds))
entry = dict(name=name, gpu=os.getenv("CUDA_VISIBLE_DEVICES"), folder=os.getcwd())
entry["head"] = os.getenv("RINGKAS_ON_CLUSTER_HEAD")
with open(notes / "log.jsonl", "a") as log:
    print(json.dumps(entry | dict(start=started, end=time.time())), file=log)
if (notes / f"{name}.fail").exists():
    sys.exit(f"{name} went wrong")
pathlib.Path(name).write_text("".join(pathlib.Path(other).read_text() for other in reads) + name)
"""
RESOURCES = Resources(gpus=None, jobs_per_gpu=1, threads=None, retries=1, cluster=None)
FLOW = ("ringkas", "flow")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with servers.prefect_server(tmp_path_factory.mktemp("prefect")) as address:
        yield address


class Waiting(Project):
    """`graph` gives each stage's seconds, and the stages that it reads. `z` stays on the head."""

    def __init__(self, folder, graph, gpus):
        super().__init__(folder)
        stages = {
            name: {
                "cmd": f"python work.py '{folder}' {name} {seconds} {' '.join(reads)}",
                "deps": ["work.py", *reads],
                "outs": [name],
                "meta": {"on_head": True} if name == "z" else {"gpu": True},
            }
            for name, (seconds, reads) in graph.items()
        }
        YAML().dump({"stages": stages}, folder / "dvc.yaml")
        (folder / "work.py").write_text(WORK)
        self.run("rm", "-r", "dvc.lock", "profiles")
        with self.editing("flows/resources.yaml") as resources:
            resources["gpus"] = list(range(gpus))

    def environment(self, **more):
        return super().environment(CUDA_VISIBLE_DEVICES="0,1,2,3", **more)

    def log(self):
        path = self.folder / "log.jsonl"
        entries = [json.loads(line) for line in path.read_text().splitlines()]
        path.unlink()
        for one, other in combinations(entries, 2):
            apart = one["end"] <= other["start"] or other["end"] <= one["start"]
            assert apart or one["gpu"] != other["gpu"]
        return entries

    def hold(self, name):
        (self.folder / f"{name}.pid").unlink(missing_ok=True)
        (self.folder / f"{name}.hold").touch()

    def held(self, name):
        pid = self.folder / f"{name}.pid"
        return psutil.Process(int(wait_until(lambda: pid.exists() and pid.read_text())))

    def release(self, name):
        (self.folder / f"{name}.hold").unlink()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    graph = {"a": (1, ""), "b": (1, ""), "c": (1, ""), "z": (0, "abc")}
    return Waiting(tmp_path_factory.mktemp("flow"), graph, gpus=2)


def task_states(api):
    (flow,) = requests.post(
        f"{api}/flow_runs/filter", json={"sort": "START_TIME_DESC", "limit": 1}
    ).json()
    query = {"flow_runs": {"id": {"any_": [flow["id"]]}}}
    tasks = requests.post(f"{api}/task_runs/filter", json=query).json()
    return {task["name"]: task["state_name"] for task in tasks}


def test_a_failure_is_retried_and_named_while_the_rest_finishes(project, api):
    (project.folder / "b.fail").touch()
    output = project.run(*FLOW, succeeds=False, PREFECT_API_URL=api)
    assert "b went wrong" in output and "Traceback" not in output
    assert "error: these stages failed: b\n" in output
    entries = project.log()
    assert sorted(entry["name"] for entry in entries) == ["a", "b", "b", "c"]
    assert {entry["gpu"] for entry in entries} == {"0", "1"}
    expected = {"a": "Completed", "b": "Failed", "c": "Completed"}
    wait_until(lambda: expected.items() <= task_states(api).items(), 20)
    (project.folder / "b.fail").unlink()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_flow_stops_its_stages_and_its_server(project, api, stop):
    project.hold("b")
    flow = project.start(*FLOW, **({"PREFECT_API_URL": api} if stop == signal.SIGTERM else {}))
    try:
        processes = [project.held("b"), *servers.family(flow)]
        assert servers.listening(processes) <= {"127.0.0.1"}
        flow.send_signal(stop)
        flow.communicate(timeout=60)
        wait_until(lambda: not servers.alive(processes), 30)
    finally:
        project.release("b")


def test_a_rerun_outlives_a_killed_stage_and_leaves_dvc_clean(project, api):
    project.hold("b")
    flow = project.start(*FLOW, PREFECT_API_URL=api)
    project.held("b").kill()
    project.release("b")
    output, _ = flow.communicate()
    assert flow.returncode == 0, output
    assert [entry["name"] for entry in project.log()] == ["b", "z"]
    assert "up to date" in project.run("dvc", "status")
    expected = {"a": "UpToDate", "b": "Completed", "c": "UpToDate", "z": "Completed"}
    wait_until(lambda: task_states(api) == expected, 20)


def test_a_process_worker_runs_the_deployed_flow_in_the_project(tmp_path, api):
    project = Waiting(tmp_path / "my project", {"a": (0, ""), "z": (0, "a")}, gpus=1)
    prefect = partial(project.run, "prefect", "--no-prompt", PREFECT_API_URL=api)
    prefect("work-pool", "create", "lab", "--type", "process")
    for name in ("repro", "retrain"):
        prefect("deploy", "--name", name, "--pool", "lab")
    deployments = requests.post(f"{api}/deployments/filter").json()
    schedules = {each["name"]: len(each["schedules"]) for each in deployments}
    assert schedules == {"repro": 0, "retrain": 1}
    prefect("deployment", "run", "ringkas-repro/repro")
    (tmp_path / "elsewhere").mkdir()
    output = prefect("worker", "start", "--pool", "lab", "--run-once", folder="../elsewhere")
    assert (project.folder / "z").read_text() == "az", output
    assert "up to date" in project.run("dvc", "status")


def test_workers_with_folders_of_their_own_outlive_a_killed_flow_and_a_killed_worker(tmp_path, api):
    graph = {"a": (0, ""), "b": (0, "a"), "c": (0, "b"), "z": (0, "c")}
    project = Waiting(tmp_path / "home", graph, gpus=2)
    with ExitStack() as stack:
        address = stack.enter_context(servers.dask_scheduler(tmp_path / "scheduler"))
        workers = {
            name: stack.enter_context(servers.dask_worker(tmp_path / name, address, *options))
            for name, options in {
                "one": ["--resources", "GPU=1"],
                "two": ["--resources", "GPU=1"],
                "without": [],
            }.items()
        }
        project.run("dvc", "remote", "add", "-d", "lab", stack.enter_context(servers.dvc_remote()))

        project.hold("b")
        flow = project.start(*FLOW, "--cluster", address, PREFECT_API_URL=api)
        stage = project.held("b")
        flow.kill()
        flow.communicate()
        wait_until(lambda: not servers.alive([stage]), 30)

        project.hold("b")
        flow = project.start(*FLOW, "--cluster", address, PREFECT_API_URL=api)
        stage = project.held("b")
        (victim,) = (name for name in workers if stage.cwd().startswith(str(tmp_path / name)))
        assert servers.listening(servers.family(workers[victim])) == {"127.0.0.1"}
        workers[victim].kill()
        wait_until(lambda: not servers.alive([stage]), 30)
        project.release("b")
        output, _ = flow.communicate()
        assert flow.returncode == 0, output

    log = project.log()
    places = {e["name"]: e["folder"].removeprefix(f"{tmp_path}/").split("/")[0] for e in log}
    assert [entry["name"] for entry in log if entry["head"]] == ["z"]
    (other,) = {"one", "two"} - {victim}
    assert places.pop("a") in ("one", "two")
    assert places == {"b": other, "c": other, "z": "home"}
    assert (project.folder / "z").read_text() == "abcz"
    assert "up to date" in project.run("dvc", "status")


def stage(gpus, runs_alone=False):
    return Stage("train@a", (), gpus, False, runs_alone, True, 1)


def test_gpus_are_counted_within_the_allocation(monkeypatch):
    def taken(allocation, gpus):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", allocation)
        share = Slots(RESOURCES.updated({"gpus": gpus})).take(stage(1))
        with share.locks:
            return share.variables["CUDA_VISIBLE_DEVICES"]

    assert [taken("4,5", [0, 1]), taken("GPU-a, GPU-b", [1]), taken("", [0])] == ["4", "GPU-b", ""]
    with pytest.raises(RingkasError, match="has 4, but CUDA_VISIBLE_DEVICES=4,5 allows 2"):
        taken("4,5", [4])


def test_gpus_fill_evenly_and_a_large_stage_gets_distinct_ones_or_none(monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    slots = Slots(RESOURCES.updated({"gpus": [4, 5], "jobs_per_gpu": 2}))
    shares = [slots.take(stage(1)) for _ in range(3)]
    assert [share.variables["CUDA_VISIBLE_DEVICES"] for share in shares] == ["4", "5", "4"]
    assert slots.take(stage(2)) is None
    threading.Thread(target=shares[0].locks.close).start()
    both = wait_until(lambda: slots.take(stage(2)))
    assert both.variables["CUDA_VISIBLE_DEVICES"] in ("4,5", "5,4")
    assert slots.take(stage(1)) is None


def test_cores_are_never_oversubscribed(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1, 2, 3})
    slots = Slots(RESOURCES.updated({"gpus": []}))
    whole = slots.take(stage(0, runs_alone=True))
    assert whole.variables["OMP_NUM_THREADS"] == "4"
    assert slots.take(stage(1)) is None
    whole.locks.close()
    shares = [slots.take(stage(count)) for count in (2, 1, 0, 1)]
    assert [share and share.variables["OMP_NUM_THREADS"] for share in shares] == [*"111", None]


@pytest.mark.slow
def test_the_longest_chain_goes_first_and_no_slot_is_shared(tmp_path):
    # 720 seconds of work on 4 slots. Taken in the order written, it would last 300.
    graph = dict.fromkeys("abcdefghi", (60, ""))
    graph |= {"j": (60, ""), "k": (60, "j"), "l": (60, "k")}
    project, started = Waiting(tmp_path, graph, gpus=4), time.monotonic()
    project.run(*FLOW)
    print(f"The flow took {time.monotonic() - started:.0f} s; the best schedule takes 180 s.")
    entries = sorted(project.log(), key=lambda entry: entry["start"])
    rounds = [{entry["name"] for entry in entries[start : start + 4]} for start in (0, 4, 8)]
    assert all(name in turn for name, turn in zip("jkl", rounds, strict=True))
