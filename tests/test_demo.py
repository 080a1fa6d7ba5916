"""The demo as a user runs it: real DVC, real MLflow, real training."""

import csv
import json
import re
import shutil
import subprocess
import sys

import mlflow
import nbclient
import nbformat
import psutil
import pytest

from ringkas.common.files import read_json, read_jsonl, write_jsonl
from tests import browser, servers
from tests.helpers import DEMO, ROOT, Project, free_port, loopback, wait_until

SYSTEMS = DEMO.rows
PLOTS = ("reports/demo/curves.csv", "reports/demo/scores.csv")
SYNC = (
    "import ringkas.tracking.sync, ringkas.config.loading as settings; "
    "profile = settings.load_profile('demo'); ringkas.tracking.sync"
)
TRACK = ("python", "-m", "ringkas.stages", "track")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo") / "my project")
    project.run("dvc", "repro")
    project.commit()
    return project


def runs_in(store):
    client = mlflow.MlflowClient(f"sqlite:///{store}")
    return client, client.search_runs([client.get_experiment_by_name("ringkas-demo").experiment_id])


def stages_run(output):
    return re.findall(r"Running stage '(.+)'", output)


def first_test_article(demo, system):
    def first(path):
        return json.loads((demo.folder / "artifacts/demo" / path).read_text().splitlines()[0])

    document = " ".join(first("corpus/articles/test.jsonl")["document_eng"])
    return document, first(f"evaluation/{system}/predictions.jsonl")["by_seed"][0]


def test_every_system_is_clearly_above_the_texts_that_read_nothing(demo):
    with (demo.folder / "reports/demo/scores.csv").open() as table:
        rows = list(csv.DictReader(table))
    assert list(rows[0]) == ["system", "metric", "value", "low", "high", "published"]
    assert all(0 <= float(r["low"]) <= float(r["high"]) <= 1 and not r["published"] for r in rows)
    rouge2 = {row["system"]: row for row in rows if row["metric"] == "rouge2"}
    floor, blind = (float(rouge2.pop(name)["high"]) for name in ("Unrelated", "Blind"))
    assert len(rouge2) == 22
    assert all(float(row["low"]) > max(floor + 0.3, blind) for row in rouge2.values())
    shuffled = {row["system"]: row for row in rows if row["metric"] == "rouge2_shuffled"}
    assert shuffled.keys() == {*rouge2, "Blind"} - {"Ringkas_without_untranslated"}
    assert all(float(row["high"]) <= blind for row in shuffled.values())


def test_the_report_is_labelled_synthetic_and_stands_alone(demo):
    for name in ("report.md", "report.html"):
        text = (demo.folder / "reports/demo" / name).read_text()
        assert "synthetic" in text
        assert all(f"Table {number}:" in text for number in ("I", "II", "IV", "V", "VI"))
        assert not re.search("Published|Verdict", text)
    assert not re.search(r'(src|href)="(?!data:|#)', text)


def test_the_answer_is_on_the_first_screen_and_a_phone_keeps_the_names_in_view(demo):
    browser.check_report(demo.folder / "reports/demo/report.html")


def test_every_table_compiles_as_latex(demo, tmp_path):
    tables = [*demo.folder.glob("reports/demo/tables/*.tex"), *ROOT.glob("reports/**/tables/*.tex")]
    report = (demo.folder / "reports/demo/report.md").read_text()
    assert len(tables) > report.count("\n|---|") == len(list(tables[0].parent.iterdir()))
    head = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    parts = [head, *(table.read_text() for table in tables), r"\end{document}"]
    (tmp_path / "all.tex").write_text("\n\n".join(parts))
    latex = [browser.program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    result = subprocess.run(latex, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1000:]


def test_the_explorer_sorts_searches_and_marks_every_article(demo):
    path = demo.folder / "artifacts/demo/export/documents.jsonl"
    ids = [row["id"] for row in read_jsonl(path)]
    with browser.opened((demo.folder / "artifacts/demo/outputs.html").as_uri()) as page:
        page.get_by_text(f"1–20 of {len(ids)} articles").wait_for()
        page.select_option("#sort", label="Oracle")
        page.select_option("#minus", label="VCLS")
        oracle, vcls = (
            [float(text.split()[-1]) for text in page.locator(heading).all_inner_texts()]
            for heading in ("h3:has-text('Oracle ·')", "h3:has-text('VCLS ·')")
        )
        gaps = [round(a - b, 3) for a, b in zip(oracle, vcls, strict=True)]
        assert gaps == sorted(gaps, reverse=True) and gaps[0] > 0
        page.fill("#search", ids[-1])
        assert page.locator("article h2").all_inner_texts() == ids[-1:]
        reference = page.locator("article section p").first.inner_text().lower()
        shared = page.locator("article mark").all_inner_texts()
        assert shared and all(word.lower() in reference for word in shared)
        page.set_viewport_size(browser.PHONE)
        assert browser.fits_its_width(page)


def test_the_score_command_gives_the_reports_numbers(demo):
    predictions = "artifacts/demo/evaluation/VCLS/predictions.jsonl"
    options = [
        "--references",
        "artifacts/demo/export/references.jsonl",
        "--predictions",
        predictions,
    ]
    found = json.loads(demo.run("ringkas", "score", *options, "--clean", "--json"))
    result = read_json(demo.folder / "artifacts/demo/evaluation/VCLS/result.json")
    assert found["intervals"].items() < result["scores"].items()


def test_ringkas_leads_and_every_model_has_a_card(demo):
    metrics = json.loads((demo.folder / "reports/demo/metrics.json").read_text())
    assert metrics["Ringkas"]["rouge2"] > metrics["Lead"]["rouge2"] + 0.1
    assert metrics["Ringkas"]["numbers"] > 0.98 > metrics["Unrelated"]["numbers"]
    models = sorted(path.name for path in (demo.folder / "artifacts/demo/models").iterdir())
    cards = sorted((demo.folder / "reports/demo/cards").iterdir())
    assert sorted(card.stem for card in cards) == models
    for card in cards:
        assert all(part in card.read_text() for part in ("Synthetic news", "Scores", "Limits"))


def test_a_second_run_does_nothing(demo):
    assert stages_run(demo.run("dvc", "repro")) == []
    assert demo.run("git", "status", "--porcelain") == ""


def test_the_documented_forms_speak_of_the_demo_alone(demo, tmp_path):
    assert "up to date" in demo.run("dvc", "status", "dvc.yaml")
    assert "viesum" not in demo.run("dvc", "metrics", "show", "reports/demo/metrics.json")
    demo.run("dvc", "remote", "add", "--local", "--default", "lab", tmp_path / "remote")
    for command in ("push", "pull"):
        assert not re.search("WARNING|ERROR", demo.run("dvc", command, "dvc.yaml"))


def test_comments_and_code_that_no_training_imports_rerun_no_training(demo):
    edits = dict.fromkeys(["config/viesum.py", "models/stand_ins.py", "flows/slots.py"], "NEW = 1")
    edits |= {"training/loop.py": "# A comment.", "tracking/store.py": "NEW = 1"}
    for file, line in edits.items():
        with (demo.folder / "src/ringkas" / file).open("a") as source:
            print(line, file=source)
    try:
        assert stages_run(demo.run("dvc", "repro")) == ["code", "baselines", "report", "track"]
    finally:
        demo.run("git", "checkout", ".")
        demo.run("dvc", "checkout", "dvc.yaml")


def test_plots_render(demo):
    plots = json.loads(demo.run("dvc", "plots", "show", "--json", *PLOTS))
    assert len(plots["data"]) == 2
    assert "MWE_MCLS_T" in json.dumps(plots["data"]["reports/demo/curves.csv"])


def test_mlflow_has_one_whole_run_for_each_system(demo):
    demo.run(*TRACK)
    client, runs = runs_in(demo.folder / "mlflow.db")
    assert sorted(run.info.run_name for run in runs) == sorted(SYSTEMS)
    (run,) = (run for run in runs if run.info.run_name == "MCLS_T")
    metrics = json.loads((demo.folder / "reports/demo/metrics.json").read_text())["MCLS_T"]
    assert run.data.metrics["rouge2"] == pytest.approx(metrics["rouge2"], abs=1e-6)
    assert len(run.data.metrics) <= 7
    assert len(client.get_metric_history(run.info.run_id, "validation_loss")) > 3
    assert run.data.params["model.truncation"] == "head_tail"
    assert {"train", "test"} < {each.dataset.name for each in run.inputs.dataset_inputs}
    files = {file.path for file in client.list_artifacts(run.info.run_id)}
    assert {"outputs.json", "scores.json", "report.html"} <= files
    assert (
        f"load_model('{run.data.tags['ringkas.model_uri']}')"
        in run.data.tags["mlflow.note.content"]
    )
    assert sum(each.data.tags["in_paper"] == "yes" for each in runs) == 10
    assert len({each.data.tags["mlflow.runColor"] for each in runs}) == len(runs)
    (shipped,) = (each for each in runs if each.info.run_name == "Ringkas")
    assert not [
        key for key in shipped.data.metrics | shipped.data.params if "loss" in key or "arch" in key
    ]
    assert (
        run.data.tags["mlflow.source.git.commit"] == demo.run("git", "rev-parse", "HEAD~").strip()
    )
    assert run.data.tags["data"] == "synthetic"


@pytest.mark.parametrize("system", ["Ringkas", "PipeTS_RT"])
def test_a_logged_model_loads_with_its_own_code_elsewhere(demo, tmp_path, system):
    uri = json.loads((demo.folder / "artifacts/demo/mlflow.json").read_text())[system]["model"]
    document, summary = first_test_article(demo, system)
    (tmp_path / "article.txt").write_text(document)
    output = demo.run("ringkas", "summarize", "--model", uri, str(tmp_path / "article.txt"))
    assert output.splitlines()[-1] == summary
    assert "synthetic" in output

    (logged,) = demo.folder.glob(f"mlartifacts/demo/models/{uri.rpartition('/')[2]}/artifacts")
    copy = shutil.copytree(logged, tmp_path / "copy")
    assert not list(copy.rglob("*.pkl"))
    assert system in (copy / "artifacts/card.md").read_text()
    assert "+cpu" not in (copy / "requirements.txt").read_text()
    script = f"""
import sys, mlflow, pandas
sys.path.remove({str(ROOT / "src")!r})
print(mlflow.pyfunc.load_model("copy").predict(pandas.DataFrame({{"document": [{document!r}]}}))[0])
assert "copy" in sys.modules["ringkas"].__file__
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
        == summary + "\n"
    )


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda p: p.stem)
def test_the_notebooks_run(demo, path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.execute(notebook, cwd=str(demo.folder / "notebooks"), timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", ()) for output in outputs) == 2


def test_a_server_that_is_down_loses_nothing_and_racing_writers_log_once(demo, tmp_path):
    record = demo.folder / "artifacts/demo/mlflow.json"
    before = record.read_bytes()
    with loopback(lambda *_: (503, b"")) as address:
        secret = address.replace("//", "//lab:hunter2@")
        output = demo.run(*TRACK, succeeds=False, MLFLOW_TRACKING_URI=secret)
    assert "hunter2" not in output
    assert "safe on disk" in output
    assert "Traceback" not in output

    script = f"{SYNC}.sync(profile)"
    writers = [demo.start("python", "-c", script, DVC_ROOT=str(tmp_path)) for _ in range(2)]
    for writer in writers:
        output, _ = writer.communicate()
        assert writer.returncode == 0, output
    client, runs = runs_in(tmp_path / "mlflow.db")
    assert len(runs) == len(SYSTEMS)

    client.update_run(runs[0].info.run_id, "RUNNING")  # as a killed writer leaves it
    demo.run("python", "-c", script, DVC_ROOT=str(tmp_path))
    assert [run.info.status for run in runs_in(tmp_path / "mlflow.db")[1]] == ["FINISHED"] * len(
        SYSTEMS
    )
    assert record.read_bytes() == before


def test_the_printed_address_opens_the_runs_on_loopback_and_the_ui_stops_whole(demo):
    port = free_port()
    ui = demo.start("ringkas", "ui", "--port", str(port))

    def listening():
        family = psutil.Process(ui.pid).children(recursive=True)
        return [c.laddr for p in family for c in p.net_connections() if c.status == "LISTEN"]

    try:
        assert set(wait_until(listening)) == {("127.0.0.1", port)}
        line = next(line for line in ui.stdout if line.startswith("The runs of demo: "))
        wait_until(lambda: servers.answers(f"http://127.0.0.1:{port}/health"))
        with browser.opened(line.split()[-1]) as page:
            page.get_by_role("link", name="Ringkas_id").first.wait_for()
            assert "Send your first trace" not in page.content()
        family = psutil.Process(ui.pid).children(recursive=True)
    finally:
        ui.terminate()
        ui.communicate()
    assert psutil.wait_procs(family, timeout=30)[1] == []


def test_a_killed_dvc_takes_its_stage_along_and_the_rerun_resumes(demo):
    with demo.params() as params:
        params["models"]["Tran"]["training"] = {"checkpoint_seconds": 0.3, "max_steps": 600}
    try:
        dvc = demo.start("dvc", "repro", "train@Tran", SHELL="/bin/sh")
        wait_until(lambda: list(demo.folder.glob(".cache/checkpoints/demo/Tran/*/curve.json")))
        stage = psutil.Process(dvc.pid).children(recursive=True)
        dvc.kill()
        dvc.communicate()
        assert not (demo.folder / "artifacts/demo/models/Tran").exists()
        wait_until(lambda: not any(p.is_running() and p.status() != "zombie" for p in stage))

        script = f"{SYNC}.sync_training(profile.workspace)"
        demo.run("python", "-c", script)
        newest = runs_in(demo.folder / "mlflow.db")[1][0]
        assert newest.info.run_name == "Tran (training)"
        assert "validation_loss" in newest.data.metrics

        assert "Resuming from step" in demo.run("dvc", "repro", "train@Tran")
        # As after a kill between the stage's end and DVC's record of it.
        assert "Resuming from step 600" in demo.run(
            "python", "-m", "ringkas.stages", "train", "Tran"
        )
    finally:
        demo.run("git", "checkout", ".")
    assert stages_run(demo.run("dvc", "repro")) == []  # all restored from DVC's cache
    demo.run(*TRACK)
    assert len(runs_in(demo.folder / "mlflow.db")[1]) == len(SYSTEMS)


def test_changing_a_variant_reruns_only_it_and_what_follows(demo):
    output = demo.run("dvc", "exp", "run", "-S", "+models.VCLS_T.training.max_steps=30")
    assert stages_run(output) == ["train@VCLS_T", "evaluate@VCLS_T", "report", "track"]
    output = demo.run("dvc", "metrics", "diff", "--json", "--targets", "reports/demo/metrics.json")
    changes = json.loads(output[output.index("{") :])["reports/demo/metrics.json"]
    assert {name.split(".")[0] for name in changes} == {"VCLS_T"}
    assert changes["VCLS_T.rouge2"]["diff"] < 0
    assert len(runs_in(demo.folder / "mlflow.db")[1]) == len(SYSTEMS) + 1


def test_one_line_adds_a_file_of_predictions_and_reruns_nothing_else(demo):
    markup = "<img src=x onerror=alert(1)> </script>"
    rows = read_jsonl(demo.folder / "artifacts/demo/export/references.jsonl")[::-1]
    rows = [{"id": row["id"], "summary": f"{row['summary']} {markup}"} for row in rows]
    with demo.params() as params:
        params["predictions"] = {"Mine": {"file": "mine.jsonl"}}
    write_jsonl(demo.folder / "mine.jsonl", rows[1:])
    assert f"such as '{rows[0]['id']}'" in demo.run("dvc", "repro", succeeds=False)
    write_jsonl(demo.folder / "mine.jsonl", rows)
    assert stages_run(demo.run("dvc", "repro")) == ["predictions@Mine", "report", "track"]
    assert "Mine" in (demo.folder / "reports/demo/report.md").read_text().splitlines()[3]
    with browser.opened((demo.folder / "artifacts/demo/outputs.html").as_uri()) as page:
        assert markup in page.locator("section", has_text="Mine ·").first.inner_text()
    assert "Mine" in [run.info.run_name for run in runs_in(demo.folder / "mlflow.db")[1]]
