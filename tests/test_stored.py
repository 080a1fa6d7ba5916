"""What users have stored still opens, wherever it lies now, unless it is damaged."""

import json
import os
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import mlflow
import pytest

from ringkas import Summarizer
from ringkas.common.errors import RingkasError
from ringkas.common.files import write_text
from ringkas.common.workspace import Workspace
from ringkas.config.translation import HubModels
from ringkas.stages import translator as translator_stage
from ringkas.tracking.addresses import tracking_uri
from ringkas.tracking.locating import model_folder
from ringkas.tracking.models import log_model
from ringkas.tracking.registry import Registry
from ringkas.tracking.store import writing_to
from ringkas.translation.hub_models import fetch_models
from ringkas.translation.loading import load_translator
from tests.helpers import PAIRS, ROOT
from tests.test_training import Killed, fit
from tests.test_vietnamese import started

ENGLISH = PAIRS[0][0]


def zero_the_last_tenth(path):
    content = path.read_bytes()
    path.write_bytes(content[: len(content) * 9 // 10].ljust(len(content), b"\0"))


@pytest.mark.parametrize(
    "file", ["translator/model.safetensors", "translator/source.spm", "selector_en.safetensors"]
)
def test_a_damaged_file_of_the_shipped_model_is_named(tiny_ringkas, tmp_path, file):
    zero_the_last_tenth(shutil.copytree(tiny_ringkas, tmp_path / "m") / file)
    with pytest.raises(RingkasError, match=f"is damaged: {Path(file).name}"):
        Summarizer.load(tmp_path / "m").summarize([ENGLISH])


def test_damaged_hub_and_pretrained_models_are_neither_run_nor_copied(marian_folder, tmp_path):
    fetch_models(HubModels(to_en=str(marian_folder), to_id=str(marian_folder)), tmp_path / "hub")
    started(tmp_path / "origin", "bert").save(tmp_path / "tuned")
    zero_the_last_tenth(tmp_path / "hub/to_id/ctranslate2/model.bin")
    zero_the_last_tenth(tmp_path / "tuned/transformers/model.safetensors")
    for use in (
        lambda: load_translator(tmp_path / "hub"),
        lambda: translator_stage._copy(tmp_path / "hub", tmp_path / "copy"),
        lambda: Summarizer.load(tmp_path / "tuned"),
    ):
        with pytest.raises(RingkasError, match="is damaged"):
            use()


def test_a_damaged_checkpoint_is_not_resumed(tmp_path, capsys):
    with pytest.raises(Killed):
        fit(tmp_path / "a", 9)
    zero_the_last_tenth(tmp_path / "a/checkpoint.safetensors")
    assert fit(tmp_path / "a")[1].curve == fit(tmp_path / "b")[1].curve
    assert "is damaged; starting afresh" in capsys.readouterr().err


def test_a_model_of_the_first_format_opens(tiny_ringkas, tmp_path):
    for path in shutil.copytree(tiny_ringkas, tmp_path / "m").rglob("config.json"):
        values = json.loads(path.read_text()) | {"format_version": 1}
        del values["sha256"]
        path.write_text(json.dumps(values))
    old, new = (Summarizer.load(f).summarize([ENGLISH]) for f in (tmp_path / "m", tiny_ringkas))
    assert old == new != [""]


def test_a_file_is_flushed_through_a_handle_that_can_write(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: os.write(handle, b""))  # as Windows insists
    write_text(tmp_path / "a", "text")
    assert (tmp_path / "a").read_text() == "text"


def test_logged_models_follow_a_project_that_is_moved_or_copied(tiny_models, tmp_path, monkeypatch):
    def promote():
        with (
            writing_to(Workspace("custom")) as (client, experiment),
            mlflow.start_run(None, experiment),
        ):
            uri = log_model("Ringkas", tiny_models / "summarizer", 1, ROOT / "LICENSE")
            registry = Registry(client, "ringkas")
            registry.promote(registry.register(uri, uri[-8:]).version)
        return uri

    def logged(project):
        return len(list(project.glob("mlartifacts/custom/models/*")))

    (first := tmp_path / "first").mkdir()
    monkeypatch.chdir(first)
    uri = promote()
    monkeypatch.chdir(moved := first.rename(tmp_path / "ruang 100% é"))
    with model_folder("models:/ringkas@champion") as folder:
        assert Summarizer.load(folder).summarize([ENGLISH]) == ["pasar buka pagi."]
    monkeypatch.setenv("MLFLOW_TRACKING_URI", tracking_uri())
    for name in (uri, "models:/ringkas/1"):
        assert Path(mlflow.artifacts.download_artifacts(name), "MLmodel").exists()
    monkeypatch.delenv("MLFLOW_TRACKING_URI")
    monkeypatch.chdir(copy := shutil.copytree(moved, tmp_path / "copy"))
    promote()
    assert (logged(moved), logged(copy), first.exists()) == (1, 2, False)


def test_a_relative_store_is_the_projects_from_any_copy_of_it(monkeypatch):
    monkeypatch.setenv("DVC_ROOT", "/project")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "sqlite:///lab.db")
    assert tracking_uri() == "sqlite:////project/lab.db"


def test_make_replaces_an_environment_that_moved_with_the_project(tmp_path):
    def plan(home):
        (tmp_path / ".venv/bin/pip").write_text(f"#!{home}/.venv/bin/python\n")
        command = ["make", "--dry-run", "--file", "develop.mk", "install"]
        return subprocess.check_output(command, cwd=tmp_path)

    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("develop.mk", "requirements.lock", "pyproject.toml"):
        shutil.copy2(ROOT / name, tmp_path)
    (tmp_path / ".venv/installed").touch()
    assert b"venv" not in plan(tmp_path.resolve())
    assert b"rm -r .venv" in plan("/where it was")


def test_what_a_model_logged_by_0_3_imports_is_still_there():
    imported = {
        "ringkas.common.errors": RingkasError,
        "ringkas.inference.summarizer": Summarizer,
        "ringkas.translation.loading": load_translator,
    }
    for module, wanted in imported.items():
        assert getattr(import_module(module), wanted.__name__) is wanted
