"""`dvc.yaml` against the code: what each stage imports, which settings and files it reads."""

import ast
import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from dvc.repo import Repo
from ringkas.common.machine import ON_CLUSTER_HEAD, check_machine

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import read_splits
from ringkas.config import set_profile
from ringkas.flows.graph import Durations, read_graph
from ringkas.stages import download
from ringkas.translation.loading import load_translator
from tests import helpers
from tests.graphs import covered, official_files, run_with_only_what_is_declared, stages_of
from tests.helpers import ROOT, Project

SOURCE = ROOT / "src"


def imports_of(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


def module_file(name):
    path = SOURCE / name.replace(".", "/")
    return path / "__init__.py" if name == "ringkas.config" else path.with_suffix(".py")


def closure(path, found):
    if path.exists() and path not in found:
        found.add(path)
        for name in imports_of(path):
            closure(module_file(name), found)
    return found


def test_every_stage_depends_on_all_the_code_that_it_imports():
    for stage in [*stages_of(ROOT), *stages_of(ROOT, "viesum/dvc.yaml")]:
        files = {
            path.relative_to(ROOT) for path in closure(module_file(stage.cmd.split()[2]), set())
        }
        assert len(files) > 3
        assert [path for path in files if not covered(path, stage.deps)] == [], stage.addressing


# Each layer, and the packages that alone may import it.
IMPORTERS = {
    "ringkas.cli": {"cli"},
    "ringkas.flows": {"cli", "flows"},
    "ringkas.stages": {"cli", "stages"},
    "ringkas.tracking": {"cli", "flows", "stages", "tracking"},
    "ringkas.reporting": {"stages", "reporting"},
    "mlflow": {"tracking"},
    **{library: {"flows"} for library in ("dvc", "prefect", "dask", "distributed")},
    "benchmarks": set(),
}


def test_imports_point_one_way():
    for path in (SOURCE / "ringkas").rglob("*.py"):
        package, names = path.relative_to(SOURCE / "ringkas").parts[0], imports_of(path)
        for layer, allowed in IMPORTERS.items():
            uses = any(f"{name}.".startswith(f"{layer}.") for name in names)
            assert not uses or package in allowed, (path, layer)


def test_training_and_summarizing_need_no_pipeline_library_and_usage_data_is_off():
    script = """
import os, sys, ringkas.cli, ringkas.training.loop
from ringkas import Summarizer
assert not {"dvc", "mlflow", "prefect", "transformers", "pandas"} & set(sys.modules)
import ringkas.flows, dvc.analytics, mlflow.telemetry.utils
import prefect.settings, huggingface_hub.constants
assert os.environ["USE_HUB_KERNELS"] == "0"
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
assert not dvc.analytics.is_enabled()
assert mlflow.environment_variables.MLFLOW_DISABLE_TELEMETRY.get()
assert not prefect.settings.get_current_settings().server.analytics_enabled
assert huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY
"""
    bare = {name: os.environ[name] for name in ("PATH", "HOME")}
    subprocess.run([sys.executable, "-c", script], env=bare, cwd=ROOT, check=True)


def test_the_paper_profile_runs_each_stage_on_what_it_declares(
    tmp_path, monkeypatch, marian_folder
):
    project = Project(tmp_path / "project")
    official_files(tmp_path / "cache", monkeypatch)
    with project.params() as params:
        params["profile"], paper = "paper", params["profiles"]["paper"]
        paper["requires"] = {"gpu": False, "disk_gb": 0}
        paper["translator"]["hub"] = {"to_en": str(marian_folder), "to_id": str(marian_folder)}
        paper["training"]["max_steps"] = 2
    monkeypatch.chdir(project.folder)
    run_with_only_what_is_declared(project.folder)

    report = Path("reports/paper/report.md").read_text()
    assert "0.4247 / 0.2226 / 0.3809" in report
    assert report.count("| not tested | not clearly above") == 5 + 16  # claims, and their pairs
    assert "practice" not in report.lower()
    assert "†" not in report
    assert "MCLS_warm was not run" in report
    assert "non-commercial" in Path("reports/paper/cards/MWE_MCLS.md").read_text()
    assert "non-commercial" not in Path("reports/paper/cards/Ringkas.md").read_text()
    assert "| width |" not in report
    with Path("reports/paper/scores.csv").open() as table:
        rows = {(row["system"], row["metric"]): row for row in csv.DictReader(table)}
    assert rows["Tran", "bleu4"]["published"] == "0.0628"
    assert rows["Lead", "rouge2"]["published"] == ""
    shutil.rmtree(project.folder)  # thirteen models of the paper's size, twice


def documented_code(page):
    return (ROOT / "docs" / page).read_text().partition("```python\n")[2].partition("```")[0]


def test_several_seeds_and_variants_of_ones_own(tmp_path, monkeypatch):
    project = Project(tmp_path)
    with project.params() as params:
        models, demo = params["models"], params["profiles"]["demo"]
        wide = dict(models["VCLS"]) | {"architecture": {"width": 96}}
        params["models"] = {"Wide": wide} | {n: models[n] for n in ("MWE_MCLS", "SumINA", "Tran")}
        del params["pipelines"]["PipeST"], params["pipelines"]["PipeST_RT"]
        phase = {"steps_share": 1, "sentences": [2, 4], "real_share": 0.5}
        demo["training"]["practice"] = {"summary_words": 10, "phases": [phase]}
        demo["tokenizers"]["joint"] = demo["architecture"]["tie_embeddings"] = True
        params["claims"], params["seeds"] = {}, [1, 2]
        params["variants"] = {"Coded": wide | {"module": "variants/coded.py"}}
        demo["data"]["synthetic"] = {"articles": [100, 10, 10], "pairs": [1500, 10, 10]}
        demo["training"]["max_steps"], demo["decoding"]["beam"] = 20, 2
        demo["round_trip"] = {"beam": 2, "sample": 20, "min_bleu": 0.2}
    monkeypatch.chdir(project.folder)
    Path("variants").mkdir()
    Path("variants/coded.py").write_text(documented_code("variants.md"))
    run_with_only_what_is_declared(project.folder)

    with Repo() as repo:
        users = [
            s.addressing for s in repo.index.stages if covered(Path("variants/coded.py"), s.deps)
        ]
    assert users == ["variant@Coded"]
    metrics = json.loads(Path("reports/demo/metrics.json").read_text())
    assert metrics["Coded"] != metrics["Wide"]
    assert "| 100% | 2 to 4 | 50% |" in Path("reports/demo/report.md").read_text()
    for name in ("Wide", "Coded", "PipeTS", "PipeTS_RT"):
        result = json.loads(Path(f"artifacts/demo/evaluation/{name}/result.json").read_text())
        means = np.mean(result["values"]["rouge1"], axis=1)
        assert means[0] != means[1]
        cell = f"| {name} | {means.mean():.4f} ± {means.std(ddof=1):.4f} ["
        assert cell in Path("reports/demo/report.md").read_text()


@pytest.mark.parametrize("language", ["id", "en"])
def test_the_custom_profile_trains_only_the_shipped_system(
    tmp_path, monkeypatch, tiny_ringkas, language
):
    project, translator = Project(tmp_path / "project"), tiny_ringkas / "translator"
    official_files(tmp_path / "cache", monkeypatch)
    articles = helpers.distinct_articles(150)
    documents = [" ".join(article["document_ina"]) for article in articles]
    if language == "en":
        documents = load_translator(translator).translate_texts(documents, "en")
    with (project.folder / "corpus/our news.csv").open("w") as table:
        summaries = (" ".join(article["summary_ina"]) for article in articles)
        csv.writer(table).writerows([("Body", "Abstract"), *zip(documents, summaries, strict=True)])
    with project.params() as params:
        params["corpus"] |= {"language": language, "document": "body", "summary": "abstract"}
        custom = params["profiles"]["custom"]
        custom["requires"]["disk_gb"], custom["data"]["parallel"] = 0, ["bppt"]
        custom["translator"] |= {"backend": "folder", "folder": str(translator)}
        custom["ringkas"]["selector"]["readers"] = 1
    monkeypatch.chdir(project.folder)
    set_profile("custom")
    run_with_only_what_is_declared(project.folder)

    assert sorted(p.name for p in Path("artifacts/custom/models").iterdir()) == [
        "Ringkas",
        "translator",
    ]
    metrics = json.loads(Path("reports/custom/metrics.json").read_text())
    assert metrics["Ringkas"]["rouge2"] > metrics["Lead"]["rouge2"] > metrics["Unrelated"]["rouge2"]
    assert "Your own articles" in Path("reports/custom/cards/Ringkas.md").read_text()
    assert "Published" not in Path("reports/custom/report.md").read_text()
    corpus = read_splits(Path("artifacts/custom/corpus/articles"))
    column = "document_eng" if language == "en" else "document_ina"
    assert {" ".join(a[column]) for rows in corpus.values() for a in rows} == set(documents)
    assert all(sum(article["labels"]) >= 1 for article in corpus["gate"])


@pytest.mark.parametrize(
    ("requires", "message"), [({"disk_gb": 1e9}, "GB of disk"), ({"disk_gb": 0}, "CUDA GPU")]
)
def test_paper_checks_the_machine_before_it_downloads(monkeypatch, requires, message):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr(download, "fetch", lambda source: pytest.fail(f"fetched {source.name}"))
    values = helpers.SETTINGS.model_dump() | {"profile": "paper"}
    values["profiles"]["paper"]["requires"] |= requires
    with pytest.raises(RingkasError, match=message):
        download.run(helpers.SETTINGS.model_validate(values))


def test_a_clusters_head_needs_no_gpu_and_fetches_the_hub_models(monkeypatch):
    monkeypatch.setenv(ON_CLUSTER_HEAD, "1")
    monkeypatch.chdir(ROOT)
    paper = helpers.SETTINGS.model_copy(update={"profile": "paper"})
    check_machine(paper.active.requires.updated({"disk_gb": 0}), "paper")
    on_head = {
        stage.name for stage in read_graph("dvc.yaml", paper, Durations("x")) if stage.on_head
    }
    assert "translator" in on_head and "round_trip" not in on_head
