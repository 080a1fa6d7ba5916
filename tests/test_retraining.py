"""The gate, the registry, the served alias and the schedule, with real MLflow and Prefect."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import mlflow
import pytest
import requests
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas.common.errors import RingkasError
from ringkas.common.files import (
    fingerprint,
    read_json,
    read_jsonl,
    sha256_file,
    write_json,
    write_jsonl,
)
from ringkas.config.selection import selected_profile
from ringkas.corpora import sources
from ringkas.corpora.splitting import split_by_id
from ringkas.evaluation.gate import Contest, decide
from ringkas.stages.promote import promote
from ringkas.tracking.registry import Registry, roll_back
from tests import servers
from tests.graphs import run_with_only_what_is_declared
from tests.helpers import (
    CUSTOM,
    DEMO,
    PAIRS,
    Project,
    distinct_articles,
    free_port,
    loopback,
    monolingual_rows,
    wait_until,
)

ARTICLES = distinct_articles(520)


def outcome_of(margin, **contests):
    return decide(contests, margin, DEMO.evaluation).outcome


@pytest.mark.parametrize(
    ("leads", "margin", "outcome"),
    [
        ([0.1, 0.2] * 30, 0, "promoted"),
        ([0.1, -0.09] * 30, 0.05, "promoted"),
        ([0.1, -0.09] * 30, 0.005, "rejected"),  # higher, but it may be worse
        ([0.1, -0.11] * 30, 0.5, "rejected"),  # within the margin, but lower
        ([0.0] * 60, 0.5, "rejected"),
    ],
)
def test_the_gate_wants_a_lead_and_no_chance_of_a_real_loss(leads, margin, outcome):
    challenger = [0.5 + lead for lead in leads]
    assert outcome_of(margin, id=Contest(challenger, [0.5] * 60)) == outcome


def test_no_language_may_lose_and_a_first_model_must_match_the_lead():
    high, middle, low = ([score] * 60 for score in (0.9, 0.5, 0.4))
    assert outcome_of(0.005, en=Contest(high, middle), id=Contest(middle, middle)) == "promoted"
    assert outcome_of(0.005, en=Contest(high, middle), id=Contest(low, middle)) == "rejected"
    assert outcome_of(0.5, id=Contest(middle, middle, low)) == "promoted"
    assert outcome_of(0.5, id=Contest(middle, high, low)) == "rejected"
    assert outcome_of(0.5, id=Contest(low, low, low)) == "rejected"


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=2, max_size=30))
def test_two_models_never_each_replace_the_other(pairs):
    one, other = zip(*pairs, strict=True)
    outcomes = [outcome_of(5, id=Contest(*p)) for p in ((one, other), (other, one))]
    assert outcomes != ["promoted", "promoted"]


class Newsroom(Project):
    """The custom profile on made-up articles, with a tiny translator and tiny public files."""

    def __init__(self, folder, translator, synthetic=False):
        super().__init__(folder)
        self._articles, self._ids = iter(ARTICLES), map(str, count())
        config = shutil.copytree(translator, folder / "our translator") / "config.json"
        write_json(config, read_json(config) | {"synthetic": synthetic, "sources": []})
        with self.params("custom") as custom:
            custom["requires"]["disk_gb"], custom["data"]["parallel"] = 0, []
            custom["folders"] = {"ours": "our translator"}
            custom["translator"] |= {"backend": "folder", "folder": "ours"}
            custom["ringkas"] |= {"beam": 1, "selector": DEMO.ringkas.selector.model_dump()}
            custom["gate"]["min_articles"] = 20
        self.schedule("* * * * * */10")
        rows = ["name\tsha256\turl"]
        for name in ("valid.en", "valid.id", "test.en", "test.id"):
            (path := folder / "downloads/parallel/news" / name).parent.mkdir(
                parents=True, exist_ok=True
            )
            path.write_text("\n".join(pair[name.endswith("id")] for pair in PAIRS))
            rows.append(f"parallel/news/{name}\t{sha256_file(path)}\thttp://127.0.0.1:9/")
        (folder / "src/ringkas/corpora/sources.tsv").write_text("\n".join(rows) + "\n")

    def schedule(self, cron):
        with self.editing("prefect.yaml") as file:
            file["deployments"][1]["schedules"] = [{"cron": cron, "timezone": "Asia/Jakarta"}]

    def environment(self, **more):
        return super().environment(RINGKAS_DATA_DIR=str(self.folder / "downloads"), **more)

    def add(self, *counts, misleading=False):
        """For train, validation, gate and test. A misleading summary is the article's two ends."""
        rows = []
        for split in (split for split, wanted in enumerate(counts) for _ in range(wanted)):
            name = next(n for n in self._ids if split_by_id(n, CUSTOM.corpus.split) == split)
            document, summary = map(next(self._articles).get, ("document_ina", "summary_ina"))
            if misleading and split == 0:
                summary = [document[0], document[-1]]
            rows.append({"id": name, "document": " ".join(document), "summary": " ".join(summary)})
        write_jsonl(self.folder / "corpus" / f"{rows[0]['id']}.jsonl", rows)

    def registry(self, name="ringkas"):
        return Registry(mlflow.MlflowClient(f"sqlite:///{self.folder}/mlflow.db"), name)

    def decisions(self):
        versions = self.registry().client.search_model_versions("name = 'ringkas'")
        return {int(version.version): version.tags.get("decision") for version in versions}

    def translated(self):
        with closing(sqlite3.connect(self.folder / ".cache/translations.sqlite")) as cache:
            return set(cache.execute("SELECT rowid, language, sentence FROM translations"))

    @contextmanager
    def serving(self):
        """Yield a function that returns the served version, and its summary of one article."""
        port = free_port()
        request = {"inputs": {"document": [" ".join(ARTICLES[-1]["document_ina"])]}}

        def ask():
            address = f"http://127.0.0.1:{port}/invocations"
            answer = requests.post(address, json=request | {"params": {"from": "id"}})
            return answer.headers["ringkas-model"], answer.json()["predictions"][0]

        command = ("ringkas", "serve", "--port", str(port))
        with servers.background(self.folder, *command, env=self.environment()):
            wait_until(lambda: servers.answers(f"http://127.0.0.1:{port}/ping"))
            yield ask

    def summary_by_alias(self):
        (path := self.folder / "one.txt").write_text(" ".join(ARTICLES[-1]["document_ina"]))
        model = "models:/ringkas@champion"
        return self.run("ringkas", "summarize", "--model", model, "--from", "id", path).strip()


def served(ask, version):
    return wait_until(
        lambda: (answer := ask())[0] == f"models:/ringkas/{version}" and answer[1], 60
    )


@pytest.fixture
def in_process(tmp_path, monkeypatch, tiny_ringkas):
    """Make a newsroom whose stages run in this process, which is quicker."""

    def make(synthetic=False):
        room = Newsroom(tmp_path / "news room", tiny_ringkas / "translator", synthetic)
        monkeypatch.chdir(room.folder)
        monkeypatch.setenv("RINGKAS_DATA_DIR", "downloads")
        for split, files in sources.NEWS.items():
            pinned = [replace(s, sha256=sha256_file(Path("downloads", s.name))) for s in files]
            monkeypatch.setitem(sources.NEWS, split, pinned)
        selected_profile("main", "custom")
        return room

    return make


def retrained(room):
    run_with_only_what_is_declared(room.folder, "custom")
    return promote(selected_profile())


def test_a_better_model_is_promoted_a_worse_is_not_and_rollback_restores(in_process):
    room = in_process()
    room.add(20, 3, 10, 3, misleading=True)
    assert "has 10 articles that neither model has seen, and needs 20" in retrained(room)["message"]
    assert promote(selected_profile())["outcome"] == "nothing new"
    assert room.registry().holder() is None
    with room.serving() as ask:
        assert ask()[0] == "artifacts/custom/models/Ringkas"

        room.add(0, 0, 30)
        assert "Version 1 of ringkas, against the lead, is promoted" in retrained(room)["message"]
        first, before = served(ask, 1), room.translated()

        room.add(100)
        result = retrained(room)
        assert served(ask, 2) != first
        assert before < room.translated()  # a sentence translated again would get a new row id
        run = room.registry().client.get_run(result["run"])
        assert run.data.params["rival"] == "models:/ringkas/1"
        assert run.data.params["articles"] == "40"
        assert run.data.metrics["gate/en/lead_low"] > 0 < run.data.metrics["gate/id/lead_low"]

        room.add(300, misleading=True)
        assert retrained(room)["outcome"] == "rejected"
        assert room.summary_by_alias() == served(ask, 2)

        assert "Version 1 of ringkas is the champion again" in roll_back("ringkas")
        assert served(ask, 1) == first
    assert (
        promote(selected_profile())["message"] == "Nothing new. Version 3 of ringkas was rejected."
    )
    assert room.decisions() == {1: "promoted", 2: "rolled back", 3: "rejected"}
    with pytest.raises(RingkasError, match="replaced no other champion"):
        roll_back("ringkas")


def test_a_synthetic_model_has_another_name_and_no_gate_holds_what_a_model_saw(in_process):
    room = in_process(synthetic=True)
    room.add(40, 3, 25, 8)
    assert "Version 1 of ringkas-synthetic, against the lead" in retrained(room)["message"]
    with room.params("custom") as params:
        params["corpus"]["split"] = [25, 10, 55, 10]  # the gate gains articles from train
    (path,) = Path("corpus").glob("*.jsonl")
    write_jsonl(
        path, (row | {"document": f"{row['document']} Sekian."} for row in read_jsonl(path))
    )
    run = room.registry().client.get_run(retrained(room)["run"])
    assert len(Path("artifacts/custom/corpus/articles/gate.jsonl").read_text().splitlines()) > 40
    assert run.data.params["articles"] == "25"
    assert [m.name for m in room.registry().client.search_registered_models()] == [
        "ringkas-synthetic"
    ]


def test_a_team_hears_of_each_retraining_and_a_shared_cache_is_left_alone(tmp_path):
    project, alerts = Project(tmp_path / "news room"), []
    with project.params("monolingual") as params:
        params["requires"]["disk_gb"], params["gate"]["min_articles"] = 0, 10
    project.run("dvc", "cache", "dir", tmp_path / "shared")
    (project.folder / "notes.txt").write_text("the only copy")
    project.run("dvc", "add", "notes.txt")
    cached = set(tmp_path.glob("shared/**/*"))
    with loopback(lambda _, body: (alerts.append(json.loads(body)["text"]), (200, b""))[1]) as hook:
        retrain = partial(
            project.run,
            *"ringkas retrain --profile monolingual".split(),
            RINGKAS_ALERT=hook,
            MLFLOW_TRACKING_URI="sqlite:///mlflow.db",
        )
        retrain(succeeds=False)
        write_jsonl(project.folder / "corpus/a.jsonl", monolingual_rows("id", 200))
        retrain()
    failed, promoted = alerts
    assert failed.startswith("Retraining failed") and "file at 'corpus'" in failed
    assert promoted.startswith("Retraining promoted: Version 1 of ringkas")
    client = mlflow.MlflowClient(f"sqlite:///{project.folder}/mlflow.db")
    version = client.get_model_version_by_alias("ringkas", "champion")
    assert f"md5: {version.tags['corpus_md5']}\n" in (project.folder / "corpus.dvc").read_text()
    assert set(tmp_path.glob("shared/**/*")) > cached != set()
    assert not (project.folder / "artifacts").exists()


def test_a_colleague_pulls_the_articles_and_the_model(tmp_path):
    project, graph = Project(tmp_path / "ours"), "profiles/monolingual/dvc.yaml"
    write_jsonl(project.folder / "corpus/a.jsonl", monolingual_rows("id", 60))
    project.run("dvc", "remote", "add", "--default", "team", tmp_path / "remote")
    project.run("ringkas", "repro", "--profile", "monolingual")
    project.run("dvc", "push", "corpus.dvc", graph)
    project.commit()
    assert ".jsonl" not in project.run("git", "ls-files")
    project.run("git", "clone", ".", "../theirs")
    project.run("dvc", "pull", "corpus.dvc", graph, folder="../theirs")
    for path in ("corpus", "artifacts/monolingual/models/Ringkas"):
        assert fingerprint(tmp_path / "theirs" / path) == fingerprint(project.folder / path)


def test_a_queued_experiment_reads_the_corpus_and_commits_none_of_it(tmp_path, tiny_ringkas):
    room = Newsroom(tmp_path, tiny_ringkas / "translator")
    room.add(20, 3, 3, 3)
    (tmp_path / ".git/info/exclude").write_text("our translator\ndownloads\n")
    room.run("dvc", "add", "corpus")
    room.commit()
    options = ["--queue", "--name", "one", "--copy-paths", "our translator"]
    options += ["-S", "profiles/custom/params.yaml:seeds=[1]"]
    room.run("dvc", "exp", "run", "profiles/custom/dvc.yaml:translator", *options)
    room.run("dvc", "exp", "run", "--run-all")
    (commit,) = room.run(
        "git", "for-each-ref", "--format=%(objectname)", "refs/exps/*/*/one"
    ).split()
    assert "corpus.dvc" in (files := room.run("git", "ls-tree", "-r", commit))
    assert ".jsonl" not in files
    lock = room.run("git", "show", f"{commit}:profiles/custom/dvc.lock")
    assert "artifacts/custom/models/translator" in lock


@contextmanager
def scheduled(room):
    """Yield a function that lists the states of the runs that have ended."""
    port = free_port()

    def ended():
        query = {"flows": {"name": {"any_": ["ringkas-retrain"]}}, "sort": "START_TIME_ASC"}
        runs = requests.post(f"http://127.0.0.1:{port}/api/flow_runs/filter", json=query).json()
        over = [run for run in runs if run["state_type"] in ("COMPLETED", "FAILED", "CRASHED")]
        assert all(run["state_type"] == "COMPLETED" for run in over), json.dumps(over[-1]["state"])
        return [run["state_name"] for run in over]

    command = ("ringkas", "schedule", "--port", str(port))
    with servers.background(room.folder, *command, env=room.environment()) as process:
        wait_until(lambda: servers.answers(f"http://127.0.0.1:{port}/api/health"))
        yield ended
        assert servers.listening(servers.family(process)) == {"127.0.0.1"}


def test_the_schedule_fires_and_a_run_gives_way_to_one_under_way(tmp_path, tiny_ringkas):
    room = Newsroom(tmp_path, tiny_ringkas / "translator")
    room.add(1)
    with FileLock(tmp_path / ".cache/locks/retraining.lock"), scheduled(room) as ended:
        assert wait_until(ended)[0] == "Skipped"


@pytest.mark.slow
def test_scheduled_runs_retrain_and_promote_without_touching_the_checkout(tmp_path, tiny_ringkas):
    room = Newsroom(tmp_path / "news room", tiny_ringkas / "translator")
    room.add(20, 3, 40, 3, misleading=True)
    room.schedule("* * * * *")
    room.commit()
    with scheduled(room) as ended:
        wait_until(lambda: "Promoted" in ended(), 400)
        with room.serving() as ask:
            first = served(ask, 1)
            wait_until(lambda: "NothingNew" in ended(), 200)
            room.add(100)
            wait_until(lambda: ended().count("Promoted") == 2, 400)
            second = served(ask, 2)
            room.add(300, misleading=True)
            wait_until(lambda: "Rejected" in ended(), 400)
            assert served(ask, 2) == second != first
            room.run("ringkas", "rollback")
            assert served(ask, 1) == first == room.summary_by_alias()
    assert room.decisions() == {1: "promoted", 2: "rolled back", 3: "rejected"}
    assert room.run("git", "status", "--porcelain", "--untracked-files=no") == ""
    assert not (room.folder / "artifacts").exists()
