"""The second pipeline's stages, report and verdicts."""

import csv
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ringkas import Summarizer
from ringkas.cli import app
from ringkas.common.errors import RingkasError
from ringkas.config.viesum import PAPER_SYSTEMS as SYSTEMS
from ringkas.corpora import synthetic_vietnamese, vietnews, wikilingua
from ringkas.models.stand_ins import write_stand_in
from ringkas.text.vietnamese import syllables
from tests import browser
from tests.graphs import run_with_only_what_is_declared
from tests.helpers import VIESUM, Project, loopback, profile, tar_bytes

ARTICLES = synthetic_vietnamese.generate()


def scores(name):
    with Path("reports/viesum", name, "scores.csv").open() as table:
        return {(row["system"], row["metric"]): row for row in csv.DictReader(table)}


def test_the_profiles_have_all_seven_and_no_stand_in_has_a_real_name():
    demo, paper = VIESUM, profile("viesum-paper")
    assert list(paper.systems) == [*SYSTEMS, "Ringkas"]
    stand_ins = {n: s.stand_in for n, s in demo.systems.items() if getattr(s, "stand_in", None)}
    assert ["RND2RND", *(stand_in.instead_of for stand_in in stand_ins.values())] == SYSTEMS
    assert not any(real in name for real in SYSTEMS for name in stand_ins)


def test_the_demo_runs_each_stage_on_what_it_declares(tmp_path, monkeypatch):
    project = Project(tmp_path)
    with project.params("viesum-demo") as params:  # the other architectures have tests of their own
        systems = params["systems"]
        for name in set(systems) - {"RND2RND", "tiny_bart", "Ringkas"}:
            del systems[name]
    monkeypatch.chdir(tmp_path)
    run_with_only_what_is_declared(tmp_path, "viesum-demo")

    rows, report = scores("demo"), Path("reports/viesum/demo/report.md").read_text()
    for system in ("RND2RND", "tiny_bart", "Ringkas"):
        assert float(rows[system, "rouge2"]["low"]) > float(rows["Lead", "rouge2"]["high"])
        assert float(rows[system, "rouge2"]["low"]) > float(rows[system, "rouge2_shuffled"]["high"])
    assert not any(row["published"] or row["system"] == "mBART" for row in rows.values())
    assert "| mBART | not run |" in report
    assert "synthetic" in report and not re.search("Published|Verdict", report)
    assert len(json.loads(Path("artifacts/viesum/demo/mlflow.json").read_text())) == 11

    browser.check_report(Path("reports/viesum/demo/report.html").resolve())

    article, model = ARTICLES["test"][0], "artifacts/viesum/demo/models/synthetic/Ringkas"
    raw, summary = syllables(article["document"]), syllables(article["summary"])
    result = CliRunner().invoke(app, ["summarize", "--model", model, "--from", "vi"], input=raw)
    assert result.stdout == summary + "\n"
    summarizer = Summarizer.load(model)
    assert summarizer.summarize(["", "Mưa.", article["document"]])[::2] == ["", summary]
    assert summarizer.summarize([raw], sentences=1)[0] in raw.splitlines()
    with pytest.raises(RingkasError, match="not Vietnamese, but looks English"):
        summarizer.summarize(
            ["The council voted on Tuesday to rebuild the bridge before the rains."]
        )


@pytest.mark.parametrize("has_vietnews", [True, False])
def test_what_cannot_be_had_keeps_its_row(tmp_path, monkeypatch, has_vietnews):
    project, cache = Project(tmp_path / "project"), tmp_path / "downloads"
    splits = {"train": ARTICLES["train"][:60], "val": ARTICLES["validation"][:8]}
    splits["test"] = [*ARTICLES["test"][:9], ARTICLES["train"][0]]
    (cache / "wikilingua").mkdir(parents=True)
    if has_vietnews:
        files = {
            f"data/{split}_tokenized/{n}.txt.seg": f"Tin\n\n{row['summary']}\n\n{row['document']}"
            for split, rows in splits.items()
            for n, row in enumerate(rows)
        }
        (cache / "vietnews.tar.xz").write_bytes(tar_bytes(files))
    else:
        sizes = {"train": 60, "validation": 8, "test": 10}
        monkeypatch.setattr(wikilingua, "SIZES", sizes)
        files = {
            f"vietnamese/{split}.{side}.vi": "".join(
                " ".join(r[column].split()) + "\n" for r in rows
            )
            for split, rows in splits.items()
            for side, column in (("src", "document"), ("tgt", "summary"))
        }
        (cache / "wikilingua/archive").write_bytes(tar_bytes(files))
    write_stand_in("roberta", [row["document"] for row in splits["train"]], tmp_path / "weights")
    with project.params("viesum-paper") as paper:
        demo, paper["folders"] = VIESUM.model_dump(mode="json")["systems"], {"ours": "../weights"}
        quick = {"training": dict(demo["RND2RND"]["training"]) | {"max_steps": 2}}
        tuned = quick | {"max_source_tokens": 32, "max_target_tokens": 8}
        paper["requires"], paper["test"]["articles"] = {"gpu": False, "disk_gb": 0}, {"RND2RND": 6}
        paper["systems"] = {name: tuned | {"pretrained": f"nobody/{name}"} for name in SYSTEMS} | {
            "RND2RND": dict(demo["RND2RND"]) | quick,
            "PhoBERT2RND": tuned | {"pretrained": "ours", "decoder": "random"},
            "Ringkas": dict(demo["Ringkas"]) | {"writer": None},
        }
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("RINGKAS_DATA_DIR", str(cache))
    monkeypatch.setattr(vietnews, "SIZES", {"train": 60, "validation": 8, "test": 10})
    with loopback(lambda *_: (200, b"<!DOCTYPE html>")) as address:
        for corpus in (vietnews, wikilingua):
            monkeypatch.setattr(corpus, "OFFICIAL", replace(corpus.OFFICIAL, url=address))
        monkeypatch.setattr(
            wikilingua, "ONE_LANGUAGE", replace(wikilingua.ONE_LANGUAGE, url=address)
        )
        run_with_only_what_is_declared(project.folder, "viesum-paper")
    assert Path("artifacts/viesum/paper/sources/PhoBERT2RND/model/pytorch_model.bin").exists()

    rows, report = scores("paper"), Path("reports/viesum/paper/report.md").read_text()
    assert "| mT5 | Not run: nobody/mT5 could not be fetched |" in report
    assert "Not run: the corpus could not be downloaded" in report
    assert "not tested | not run: PhoBERT2PhoBERT |" in report
    assert "not tested | not clearly above Blind: PhoBERT2RND, RND2RND |" in report
    name, theirs = ("RND2RND", "0.2425") if has_vietnews else ("RND2RND_wikilingua", "0.1657")
    assert [key for key in rows if key[0] == name and rows[key]["published"]] == [
        (name, f"rouge{n}_ascii") for n in "12L"
    ]
    assert rows[name, "rouge2_ascii"]["published"] == theirs
    assert "| RND2RND | 6 |" in report
    if has_vietnews:
        assert "| Lead | 10 |" in report and "| Lead | 9 |" in report
