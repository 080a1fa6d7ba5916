"""The wheel, the source archive, and the project that `ringkas init` makes."""

import os
import re
import subprocess
import sys
import tarfile
import zipfile

import openpyxl
import pytest

from ringkas import __version__
from tests.articles import ARTICLES
from tests.helpers import ROOT


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder


@pytest.fixture
def run(built, tmp_path):
    def run(*command, folder=tmp_path):
        environment = os.environ | {"PYTHONPATH": str(built / "site")}
        result = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True
        )
        return result.stdout + result.stderr

    return run


def test_a_new_project_runs_and_its_results_belong_to_one_version(run, tmp_path):
    assert "ready" in run("ringkas", "init", "my project")
    project = tmp_path / "my project"
    graphs = list(project.glob("**/dvc.yaml"))
    assert len(graphs) == len([ROOT, *ROOT.glob("profiles/*/dvc.yaml")])
    assert not any("src/" in graph.read_text() for graph in graphs)
    assert all((project / name).exists() for name in ("prefect.yaml", "flows/retrain.py"))
    settings = project / "params.yaml"
    settings.write_bytes(saved := settings.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Running stage 'prepare'" in run("dvc", "repro", "prepare", folder=project)
    assert (project / "artifacts/demo/prepared/articles/test.jsonl").exists()

    (project / "ringkas.version").write_text("0.0.1\n")
    assert "are from Ringkas 0.0.1" in run("dvc", "repro", "prepare", folder=project)
    (project / "Makefile").write_text("mine")
    run("ringkas", "init", ".", folder=project)
    assert (project / "ringkas.version").read_text().strip() == __version__
    assert (project / "Makefile.before-1").read_text() == "mine"
    assert settings.read_bytes() == saved


@pytest.mark.parametrize("language", ["id", "vi"])
def test_the_wheel_alone_summarizes_a_spreadsheet(run, built, tmp_path, language):
    workbook, article = openpyxl.Workbook(), " ".join(ARTICLES[language])
    for row in [("no", "isi"), (1, article)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "berita.xlsx")
    assert run(*"ringkas summarize berita.xlsx --column isi --output hasil.xlsx".split()) == ""
    header, (_, kept, summary) = openpyxl.load_workbook(tmp_path / "hasil.xlsx").active.values
    assert (header, kept) == (("no", "isi", "summary"), article)
    assert summary.startswith(ARTICLES[language][0]) and len(summary) < len(article)
    carried = list(built.glob("site/ringkas/packaged/*/*"))
    assert sum(path.stat().st_size for path in carried) < 5_000_000
    assert sum(path.name == "card.md" for path in carried) == 3


def test_one_make_sets_the_profile_of_each_pipeline_that_it_runs(run):
    run("ringkas", "init", ".")
    commands = run("make", "--dry-run", "repro", "viesum", "PROFILE=small")
    assert re.findall(r"--pipeline '(\w+)' --profile 'small'", commands) == ["main", "viesum"]


def test_init_overwrites_nothing_of_another_project(run, tmp_path):
    (tmp_path / "params.yaml").write_text("mine")
    assert "has a params.yaml of its own" in run("ringkas", "init", ".")
    assert [path.name for path in tmp_path.iterdir()] == ["params.yaml"]


def test_the_source_archive_has_what_make_repro_needs_and_no_data(built):
    with tarfile.open(next(built.glob("*.tar.gz"))) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"Makefile", "develop.mk", "requirements.lock", ".dvc/config"} < names
    assert not [n for n in names if n.startswith((".dvc/cache", ".dvc/tmp", "artifacts", ".cache"))]
