"""Kills, full disks and damaged records: a rerun ends as an undisturbed run does."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path

import mlflow
import pytest
from safetensors import safe_open

from ringkas.common.files import fingerprint
from ringkas.config.loading import folder_of
from ringkas.flows.locks import set_damaged_locks_aside
from tests import servers
from tests.graphs import stages_of
from tests.helpers import ROOT, Project, wait_until

PROFILES = ("demo", "viesum-demo")
OWN_DISK = ["unshare", "--map-root-user", "--mount", "sh", "-c"]


def can_mount():
    probe = [*OWN_DISK, "mount -t tmpfs none /tmp"]
    return shutil.which("unshare") and subprocess.run(probe, capture_output=True).returncode == 0


@pytest.mark.skipif(not can_mount(), reason="it needs a mount namespace for a small disk")
def test_a_full_disk_gives_a_message_and_loses_nothing(tmp_path):
    script = 'mount -t tmpfs -o size=8m none "$1" && exec "$0" -m tests.full_disk "$1"'
    result = subprocess.run(
        [*OWN_DISK, script, sys.executable, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert result.stdout.split() == ["checkpoint", "download", "translations"], result.stderr


def test_half_a_lock_file_is_set_aside_and_nothing_runs_again(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "dvc.yaml").write_text(
        "stages: {a: {cmd: echo ran >> log && touch a, deps: [Makefile], outs: [a]}}"
    )
    project.run("rm", "-r", "dvc.lock", "profiles")
    project.run("dvc", "repro")
    whole = (tmp_path / "dvc.lock").read_text()
    (tmp_path / "dvc.lock").write_text(whole[: whole.index("outs:") + 3])
    assert "dvc.lock is damaged" in project.run("make", "repro")
    assert (tmp_path / "dvc.lock").read_text() == whole
    assert (tmp_path / "log").read_text() == "ran\n"


def smaller(folder):
    """Every kind of stage in both pipelines, with one model of each kind."""
    project = Project(folder)
    with project.params() as params:
        models = params["models"]
        params["models"] = {name: models[name] for name in ("Tran", "SumINA")}
        params["variants"] = {"Coded": models["MWE_MCLS"] | {"module": "variants/halved.py"}}
        params["claims"] = {}
        del params["pipelines"]["PipeST"], params["pipelines"]["PipeST_RT"]
        params["data"]["synthetic"]["articles"] = [500, 40, 60]
    with project.params("viesum-demo") as params:
        params["systems"] = {name: params["systems"][name] for name in ("tiny_bart", "Ringkas")}
    (folder / "variants").mkdir()
    (folder / "variants/halved.py").write_text("training_rows = lambda rows: rows[::2]")
    for settings in (folder / folder_of(name) / "params.yaml" for name in PROFILES):
        often = r"\g<0>\n\1checkpoint_seconds: 0.3"
        settings.write_text(re.sub("( +)precision: fp32", often, settings.read_text()))
    return project


def started(project, stage, *options):
    process = project.start("setsid", "dvc", "repro", "--single-item", stage, *options)
    assert any("Running stage" in line for line in process.stdout), stage
    return process, time.monotonic()


def check_that_all_is_whole(folder):
    for path in (*folder.glob("artifacts/**/*"), *folder.glob(".cache/checkpoints/**/*")):
        if not any(part.endswith(".partial") for part in path.parts):
            if path.suffix == ".safetensors":
                safe_open(path, "pt")
            elif path.suffix in (".json", ".jsonl"):
                texts = (
                    path.read_text().splitlines() if path.suffix == ".jsonl" else [path.read_text()]
                )
                list(map(json.loads, texts))


def outcome(folder):
    paths = [*folder.glob("artifacts/**/models"), *folder.glob("artifacts/**/predictions.jsonl")]
    paths += [folder / "reports/demo/scores.csv", folder / "reports/viesum/demo/scores.csv"]
    client = mlflow.MlflowClient(f"sqlite:///{folder}/mlflow.db")
    runs = client.search_runs([each.experiment_id for each in client.search_experiments()])
    logged = sorted((run.info.run_name, run.info.status) for run in runs)
    return {path.relative_to(folder): fingerprint(path) for path in paths}, logged


@pytest.mark.slow
def test_every_kind_of_stage_survives_being_killed(tmp_path):
    calm, unlucky = smaller(tmp_path / "calm"), smaller(tmp_path / "unlucky")
    stages = [
        f"{folder_of(name)}/dvc.yaml:{stage.name}"
        for name in PROFILES
        for stage in stages_of(calm.folder, name)
    ]
    draw, kills, resumed = random.Random(0), 0, 0
    for stage in stages:
        process, start = started(calm, stage, "--force")
        assert process.communicate() and process.returncode == 0, stage
        seconds = time.monotonic() - start
        # The first half is mostly imports. The end is DVC recording the result.
        for earliest in (0, 0.5):
            while True:
                process, _ = started(unlucky, stage, "--force")
                time.sleep(draw.uniform(earliest, 1) * seconds)
                if process.poll() is None:
                    break
                seconds *= 0.8  # it was quicker this time
            family = servers.family(process)
            os.killpg(process.pid, signal.SIGKILL)
            resumed += "Resuming" in process.communicate()[0]
            wait_until(lambda family=family: not servers.alive(family))
            kills += process.returncode == -signal.SIGKILL
            check_that_all_is_whole(unlucky.folder)
            with chdir(unlucky.folder):
                set_damaged_locks_aside()
        resumed += "Resuming" in unlucky.run("dvc", "repro", "--single-item", stage)
    unlucky.run("make", "repro", "viesum")
    print(f"{kills} kills in {len(stages)} stages; {resumed} runs resumed from a checkpoint.")
    assert kills >= 50
    assert outcome(unlucky.folder) == outcome(calm.folder)
    assert not list(Path(unlucky.folder).glob(".cache/checkpoints/**/*.safetensors"))
