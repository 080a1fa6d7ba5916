"""`dvc.yaml` against the code: which settings and files each stage reads."""

import csv
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from dvc.repo import Repo

from ringkas import Summarizer
from ringkas.common.errors import RingkasError
from ringkas.common.files import write_jsonl
from ringkas.common.workspace import ON_CLUSTER_HEAD, SPLITS, read_splits, write_splits
from ringkas.evaluation.results import read_predictions
from ringkas.flows.graph import read_graph
from ringkas.stages import download, external
from ringkas.stages.machine import check_machine
from ringkas.translation.loading import load_translator
from tests import helpers
from tests.articles import ARTICLES
from tests.graphs import covered, official_files, run_with_only_what_is_declared
from tests.helpers import ROOT, Project


def test_the_paper_profile_runs_each_stage_on_what_it_declares(
    tmp_path, monkeypatch, marian_folder
):
    project = Project(tmp_path / "project")
    official_files(tmp_path / "cache", monkeypatch)
    with project.params("paper") as paper:
        paper["requires"] = {"gpu": False, "disk_gb": 0}
        paper["folders"] = {"marian": str(marian_folder)}
        paper["translator"]["hub"] = {"to_en": "marian", "to_id": "marian"}
        paper["training"]["max_steps"] = 2
    monkeypatch.chdir(project.folder)
    run_with_only_what_is_declared(project.folder, "paper")

    report = Path("reports/paper/report.md").read_text()
    assert re.search(r"MWE_MCLS \| [^|]+\| 0.4247 \|[^|]+\| 0.2226 \|[^|]+\| 0.3809 ", report)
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
        models, demo = params["models"], params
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
    (project.folder / "corpus").mkdir()
    with (project.folder / "corpus/our news.csv").open("w") as table:
        summaries = (" ".join(article["summary_ina"]) for article in articles)
        csv.writer(table).writerows([("Body", "Abstract"), *zip(documents, summaries, strict=True)])
    with project.params("custom") as custom:
        custom["corpus"] |= {"language": language, "document": "body", "summary": "abstract"}
        custom["requires"]["disk_gb"], custom["data"]["parallel"] = 0, ["bppt"]
        custom["translator"] |= {"backend": "folder", "folder": "ours"}
        custom["folders"] = {"ours": str(translator)}
    monkeypatch.chdir(project.folder)
    run_with_only_what_is_declared(project.folder, "custom")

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


@pytest.mark.parametrize("language", ["id", "vi"])
def test_the_monolingual_profile_needs_no_translator(tmp_path, monkeypatch, language):
    project = Project(tmp_path)
    write_jsonl(tmp_path / "corpus/a.jsonl", helpers.monolingual_rows(language, 150))
    with project.params("monolingual") as params:
        params["corpus"]["language"], params["requires"]["disk_gb"] = language, 0
    monkeypatch.chdir(project.folder)
    run_with_only_what_is_declared(project.folder, "monolingual")

    metrics = json.loads(Path("reports/monolingual/metrics.json").read_text())
    assert metrics["Ringkas"]["rouge2"] > metrics["Lead"]["rouge2"]
    summarizer = Summarizer.load("artifacts/monolingual/models/Ringkas")
    assert summarizer.explain([" ".join(ARTICLES[language])])[0].language == language


def test_a_hub_summarizer_is_scored_on_its_subset_and_its_english_is_translated(
    tmp_path, monkeypatch, marian_folder, tiny_ringkas
):
    monkeypatch.chdir(tmp_path)
    systems = {code: {"model": "ours", "writes": code, "test_articles": 2} for code in ("id", "en")}
    profile = helpers.DEMO.updated(
        {"folders": {"ours": str(marian_folder)}, "hub_systems": systems}
    )
    shutil.copytree(tiny_ringkas / "translator", profile.workspace.model("translator"))
    rows = [{"id": en, "document_eng": [en], "summary_ina": [ina]} for en, ina in helpers.PAIRS]
    write_splits(profile.workspace.artifacts / "corpus/articles", dict.fromkeys(SPLITS, rows))
    found = {}
    for name in systems:
        external.run(profile, name)
        found[name] = [
            row["summary"] for row in read_predictions(profile.workspace.evaluation(name))
        ]
    assert found["id"] == [indonesian for _, indonesian in helpers.PAIRS[:2]]
    translator = load_translator(tiny_ringkas / "translator", beam=profile.round_trip.beam)
    assert found["en"] == translator.translate_texts(found["id"], "id")


@pytest.mark.parametrize(
    ("requires", "message"), [({"disk_gb": 1e9}, "GB of disk"), ({"disk_gb": 0}, "CUDA GPU")]
)
def test_paper_checks_the_machine_before_it_downloads(monkeypatch, requires, message):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr(download, "fetch", lambda source: pytest.fail(f"fetched {source.name}"))
    with pytest.raises(RingkasError, match=message):
        download.run(helpers.profile("paper").updated({"requires": {"gpu": True} | requires}))


def test_a_clusters_head_needs_no_gpu_and_fetches_the_hub_models(monkeypatch, tmp_path):
    monkeypatch.setenv(ON_CLUSTER_HEAD, "1")
    monkeypatch.chdir(Project(tmp_path).folder)
    paper = helpers.profile("paper")
    check_machine(paper.requires.updated({"disk_gb": 0}), "paper")
    on_head = {stage.name.rpartition(":")[2] for stage in read_graph(paper) if stage.on_head}
    assert "translator" in on_head and "round_trip" not in on_head


def test_two_profiles_run_at_once_and_new_files_in_a_folder_rerun_its_reader(tmp_path, tiny_models):
    project = Project(tmp_path)
    folder = shutil.copytree(tiny_models / "translator", tmp_path / "our models/a translator")
    (tmp_path / "profiles/twin").mkdir()
    shutil.copy(tmp_path / "params.yaml", tmp_path / "profiles/twin")
    (tmp_path / "profiles/twin/dvc.yaml").symlink_to("../../dvc.yaml")
    with project.params("twin") as params:
        params |= {
            "profile": "twin",
            "root": "../..",
            "folders": {"ours": "our models/a translator"},
        }
        params["translator"] |= {"backend": "folder", "folder": "ours"}
    repro, translator = ("dvc", "--wait-for-lock", "repro"), "profiles/twin/dvc.yaml:translator"
    for run in [project.start(*repro, target) for target in ("prepare", translator)]:
        output, _ = run.communicate()
        assert run.returncode == 0, output
    assert (tmp_path / "artifacts/demo/prepared/leakage.json").exists()
    assert "up to date" in project.run("dvc", "status", "--with-deps", "prepare", translator)
    (folder / "notes.txt").write_text("new")
    project.run(*repro, translator)
    assert (tmp_path / "artifacts/twin/models/translator/notes.txt").exists()
