"""`dvc.yaml` against the code: what each stage imports, which settings and files it reads."""

import ast
import csv
import hashlib
import importlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import networkx
import numpy as np
import pytest
from dvc.repo import Repo

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import read_splits
from ringkas.config import load_settings, set_profile
from ringkas.config.base import Section
from ringkas.corpora import indosum, muse, sources
from ringkas.stages import download
from ringkas.text.cleaning import words
from ringkas.translation.loading import load_translator
from tests import helpers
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
    return SOURCE / f"{name.replace('.', '/')}.py"


def closure(path, found):
    if path.exists() and path not in found:
        found.add(path)
        for name in imports_of(path):
            closure(module_file(name), found)
    return found


def stages_of(folder):
    with Repo(str(folder)) as repo:
        return list(networkx.topological_sort(repo.index.graph.reverse()))


def covered(path, entries):
    return any(path.is_relative_to(entry.def_path) for entry in entries)


def test_every_stage_depends_on_all_the_code_that_it_imports():
    for stage in stages_of(ROOT):
        files = {
            path.relative_to(ROOT) for path in closure(module_file(stage.cmd.split()[2]), set())
        }
        assert len(files) > 3
        assert [path for path in files if not covered(path, stage.deps)] == [], stage.addressing


def test_imports_point_one_way():
    for path in (SOURCE / "ringkas").rglob("*.py"):
        package, names = path.relative_to(SOURCE / "ringkas").parts[0], imports_of(path)
        assert not names & {"dvc", "prefect", "flows", "benchmarks", "ringkas.cli"}, path
        assert package == "tracking" or not any(n.startswith("mlflow") for n in names), path
        if package not in ("stages", "cli.py"):
            assert not any(n.startswith("ringkas.stages") for n in names), path
            assert package == "tracking" or not any("ringkas.tracking" in n for n in names), path


def test_training_and_summarizing_need_no_pipeline_library_and_usage_data_is_off():
    script = """
import os, sys, ringkas.cli, ringkas.training.loop
from ringkas import Summarizer
assert not {"dvc", "mlflow", "prefect", "transformers", "pandas"} & set(sys.modules)
import flows, dvc.analytics, mlflow.telemetry.utils, prefect.settings, huggingface_hub.constants
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
assert not dvc.analytics.is_enabled()
assert mlflow.environment_variables.MLFLOW_DISABLE_TELEMETRY.get()
assert not prefect.settings.get_current_settings().server.analytics_enabled
assert huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY
"""
    bare = {name: os.environ[name] for name in ("PATH", "HOME")}
    subprocess.run([sys.executable, "-c", script], env=bare, cwd=ROOT, check=True)


def only(value, paths):
    """Without the settings outside `paths`, so that reading one of those raises."""
    if [] in paths:
        return value
    heads = {path[0] for path in paths}
    kept = {
        k: only(v, [p[1:] for p in paths if p[0] == k])
        for k, v in dict(value).items()
        if k in heads
    }
    if not isinstance(value, Section):
        return kept
    pruned = value.model_copy()
    object.__setattr__(pruned, "__dict__", kept)
    return pruned


opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(arguments[0]))


def run_with_only_what_is_declared(folder):
    settings = load_settings()
    artifacts = Path("artifacts", settings.profile)
    for stage in stages_of(folder):
        _, _, module, *arguments = stage.cmd.split()
        paths = [name.split(".") for dep in stage.params for name in dep.params]
        opened.clear()
        importlib.import_module(module).run(only(settings, [["profile"], *paths]), *arguments)
        files = {Path(os.path.relpath(path)) for path in opened if isinstance(path, str | Path)}
        data = {
            path for path in files if path.is_relative_to(artifacts) and ".partial" not in str(path)
        }
        undeclared = [path for path in data if not covered(path, [*stage.deps, *stage.outs])]
        assert undeclared == [], stage.addressing
        assert all(Path(out.def_path).exists() for out in stage.outs), stage.addressing


def official_files(cache, monkeypatch):
    """Small files in the published formats. Only the expected sizes and checksums are changed."""
    articles, parallel, dictionary = helpers.synthetic_corpus((24, 4, 4), (120, 4, 4))
    fold = {split: (name, len(articles[split])) for split, (name, _) in indosum.FOLD_1.items()}
    members = {
        f"indosum/{name}": "".join(helpers.indosum_line(row) + "\n" for row in articles[split])
        for split, (name, _) in fold.items()
    }
    for folder in ("muse", "parallel/news"):
        (cache / folder).mkdir(parents=True)
    (cache / "indosum.tar.gz").write_bytes(helpers.tar_bytes(members))
    (cache / "muse/en-id.txt").write_text("".join(f"{a}\t{b}\n" for a, b in dictionary))
    with zipfile.ZipFile(cache / sources.PARALLEL["bppt"][0].name, "w") as archive:
        for language, column in (("en", "sentence_eng"), ("id", "sentence_ina")):
            lines = {split: [pair[column] for pair in pairs] for split, pairs in parallel.items()}
            name = f"plain/PANL-BPPT-ECO-{language.upper()}-1Kw.txt"
            archive.writestr(name, "\r\n".join(lines["train"][:30]))
            for name, split in (("valid", "validation"), ("test", "test")):
                (cache / f"parallel/news/{name}.{language}").write_text("\n".join(lines[split]))
            known = sorted(set(words(" ".join(lines["train"]))))
            vectors = np.random.default_rng(0).normal(size=(len(known), 300)).round(3)
            rows = [f"{w} {' '.join(map(str, v))} \n" for w, v in zip(known, vectors, strict=True)]
            (cache / f"muse/wiki.multi.{language}.vec").write_text(
                f"{len(rows)} 300\n" + "".join(rows)
            )

    def pinned(source, content):
        return replace(source, sha256=hashlib.sha256(content).hexdigest())

    monkeypatch.setenv("RINGKAS_DATA_DIR", str(cache))
    monkeypatch.setattr(indosum, "FOLD_1", fold)
    monkeypatch.setattr(muse, "_MIN_DICTIONARY_PAIRS", 10)
    dev = pinned(sources.INDOSUM_DEV[0], members["indosum/dev.01.jsonl"].encode())
    monkeypatch.setattr(sources, "INDOSUM_DEV", [dev])
    for table, key in (
        (sources.PARALLEL, "bppt"),
        (sources.NEWS, "validation"),
        (sources.NEWS, "test"),
    ):
        monkeypatch.setitem(
            table, key, [pinned(s, (cache / s.name).read_bytes()) for s in table[key]]
        )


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
    assert "undecided (one seed)" in report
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


def test_several_seeds_and_a_variant_of_ones_own(tmp_path, monkeypatch):
    project = Project(tmp_path)
    with project.params() as params:
        models, demo = params["models"], params["profiles"]["demo"]
        wide = dict(models["VCLS"]) | {"architecture": {"width": 96}}
        params["models"] = {"Wide": wide} | {n: models[n] for n in ("MWE_MCLS", "SumINA", "Tran")}
        del params["pipelines"]["PipeST"]
        params["claims"], params["seeds"] = {}, [1, 2]
        demo["data"]["synthetic"] = {"articles": [100, 10, 10], "pairs": [1500, 10, 10]}
        demo["training"]["max_steps"], demo["decoding"]["beam"] = 20, 2
        demo["round_trip"] = {"beam": 2, "sample": 20, "min_bleu": 0.2}
    monkeypatch.chdir(project.folder)
    run_with_only_what_is_declared(project.folder)

    for name in ("Wide", "PipeTS"):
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
    articles = helpers.synthetic_corpus((150, 1, 1))[0]["train"]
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
