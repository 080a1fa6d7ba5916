"""Training in two processes, with the real torchrun."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file

from ringkas.common.workspace import write_splits
from ringkas.config.loading import load_profile
from ringkas.corpora import synthetic_vietnamese
from ringkas.stages.viesum import train
from tests import servers
from tests.helpers import Project, wait_until

STAGE = "train@synthetic-RND2RND"
FOLDER = Path("artifacts/viesum/demo")


def result():
    record = json.loads((FOLDER / "training/synthetic/RND2RND/training.json").read_text())
    return record["seeds"][0], load_file(FOLDER / "models/synthetic/RND2RND/model.safetensors")


def test_two_processes_match_one_within_rounding_and_resume(tmp_path, monkeypatch):
    project = Project(tmp_path)
    monkeypatch.chdir(tmp_path)
    with project.params("viesum-demo") as params:
        params["processes"] = {STAGE: 2}
        system = params["systems"]["RND2RND"]
        # One more than whole batches, so that a process has to sit a step out.
        system["train_articles"] = 65
        system["training"] = dict(system["training"]) | {
            "optimizer": "adam",
            "adam_epsilon": 1e-4,
            "learning_rate": 0.003,
            "max_steps": 60,
            "validate_every": 10,
            "checkpoint_seconds": 0,
        }
    write_splits(FOLDER / "corpus/synthetic", synthetic_vietnamese.generate())
    (FOLDER / "sources/RND2RND").mkdir(parents=True)
    for name in ("synthetic", "RND2RND/source"):
        (FOLDER / f"sources/{name}.json").write_text("{}")

    command = ("python", "-m", "ringkas.stages", "viesum.train", "synthetic", "RND2RND")
    first = project.start(*command, folder="profiles/viesum-demo", DVC_STAGE=f"dvc.yaml:{STAGE}")
    wait_until(lambda: list(tmp_path.glob(".cache/checkpoints/**/checkpoint.safetensors")))
    processes = servers.family(first)
    assert sum("ringkas.stages" in each.cmdline() for each in processes) == 3
    assert servers.listening(processes) <= {"127.0.0.1", "::1"}
    first.kill()
    first.communicate()
    assert "Resuming from step" in project.run(
        *command, folder="profiles/viesum-demo", DVC_STAGE=STAGE
    )
    record, weights = result()

    train.run(load_profile("viesum-demo"), "synthetic", "RND2RND")
    alone, expected = result()
    assert (record["processes"], alone["processes"]) == (2, 1)
    assert alone["curve"][-1]["validation_loss"] < alone["curve"][0]["validation_loss"] / 2
    torch.testing.assert_close(record["curve"], alone["curve"], rtol=1e-4, atol=0)
    torch.testing.assert_close(weights, expected, rtol=0, atol=1e-4)
    print(max(float((weights[name] - expected[name]).abs().max()) for name in weights))
