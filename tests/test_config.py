"""Profiles' folders, and the checks on their settings."""

import re
import shutil

import pytest
from dvc.repo import Repo
from dvc.utils.hydra import apply_overrides
from typer.testing import CliRunner

from ringkas.cli import app
from ringkas.common.errors import RingkasError
from ringkas.config.loading import load_profile, profile_names, read_profile, read_yaml
from ringkas.config.selection import selected_profile
from ringkas.corpora.credits import NON_COMMERCIAL, credit
from ringkas.reporting.indosum import published
from tests.graphs import stages_of
from tests.helpers import CUSTOM, DEMO, ROOT, Project, profile

TEXT = (ROOT / "params.yaml").read_text()
FILES = [ROOT / "params.yaml", *sorted(ROOT.glob("profiles/*/params.yaml"))]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


def test_every_profile_loads_links_to_its_graph_and_has_each_key_that_dvc_watches(project):
    graphs = {
        (load_profile(name).graph, stages_of(project.folder, name)[0].path)
        for name in profile_names()
    }
    for graph, path in graphs:
        shared = "dvc.yaml" if graph == "study" else f"profiles/graphs/{graph}.yaml"
        assert (project.folder / shared).samefile(path)
    with Repo() as repo:
        for dependency in (dep for stage in repo.index.stages for dep in stage.params):
            assert set(dependency.params) <= set(dependency.read_params()), dependency.stage


def test_the_paper_profile_is_table_iii():
    paper = profile("paper")
    ours = paper.architecture.model_dump() | paper.training.model_dump()
    assert published.SETTINGS.items() <= ours.items()
    assert paper.seeds == [777]
    assert (paper.tokenizers.english, paper.tokenizers.indonesian) == (26_331, 27_373)
    assert not any(variant.architecture or variant.training for variant in paper.models.values())


def test_the_studys_profiles_share_their_systems_and_each_claims_pairs_differ_in_one_setting():
    for other in map(profile, ("small", "paper")):
        assert (other.models, other.pipelines, other.claims) == (
            DEMO.models,
            DEMO.pipelines,
            DEMO.claims,
        )
    for claim, setting in [
        ("second_decoder", "second_target"),
        ("aligned_vectors", "vocabulary"),
        ("head", "truncation"),
    ]:
        for pair in DEMO.claims[claim].comparisons:
            first, second = (DEMO.models[name].model_dump() for name in pair)
            assert [key for key in first if first[key] != second[key]] == [setting]


def test_custom_has_only_the_shipped_system_and_nothing_non_commercial():
    assert set(CUSTOM.rows).isdisjoint([*DEMO.models, *DEMO.pipelines, *DEMO.warm_starts])
    assert not any(credit(name).licence == NON_COMMERCIAL for name in CUSTOM.data.parallel)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("warmup_steps: 30", "warmup_step: 30", "training.*did you mean 'warmup_steps'"),
        ("graph: study", "graph: studie", "did you mean 'study'"),
        ("truncation: head_tail}", "training: {patiense: 2}}", "VCLS_T.*did you mean 'patience'"),
        ("heads: 3", "heads: 5", "width 48 must be even and divide by heads 5"),
        ("dimension: 48", "dimension: 50", "width is 48, but vectors.dimension 50"),
        ("first: Tran, then: SumINA", "first: Tran, then: SumENG", "English to Indonesian"),
        ("[VCLS, PipeTS]", "[VCLS, PipeT]", "did you mean 'Pipe"),
        ("  Tran: {", "  Tran; rm: {", "should match pattern"),
        ("  Tran: {", "  Lead: {", "'Lead' is already taken"),
        ("seeds: [777]", "seeds: [777]\nseeds: [1]", "duplicate key"),
        ("folders: {}", "folders: {}\nprocesses: {train@VCLZ: 2}", "did you mean 'train@VCLS"),
        ("backend: trained", "backend: folder\n  folder: ../mine", "must be a key of `folders`"),
    ],
)
def test_a_faulty_setting_is_named(tmp_path, old, new, message):
    (tmp_path / "params.yaml").write_text(TEXT.replace(old, new))
    with pytest.raises(RingkasError, match=message):
        read_profile(tmp_path)


def test_settings_saved_on_windows_are_the_same(tmp_path):
    (tmp_path / "params.yaml").write_text(TEXT, "utf-8-sig", newline="\r\n")
    assert read_profile(tmp_path) == DEMO


def test_each_pipelines_profile_is_remembered_and_no_tracked_file_changes(project):
    with pytest.raises(RingkasError, match="did you mean 'small'"):
        selected_profile("main", "smal")
    with pytest.raises(RingkasError, match="make viesum PROFILE=small"):
        selected_profile("main", "viesum-small")
    for arguments in ("profile custom", "profile paper --pipeline viesum"):
        assert CliRunner().invoke(app, arguments).exit_code == 0
    assert [selected_profile(p).name for p in ("main", "viesum")] == ["custom", "viesum-paper"]
    assert project.run("git", "status", "--porcelain") == ""


def test_a_copied_folder_is_a_profile_once_it_has_its_name(project):
    copy = shutil.copytree("profiles/small", project.folder / "profiles/mine", symlinks=True)
    with pytest.raises(RingkasError, match="write `profile: NAME`"):
        load_profile("mine")
    with project.params("mine") as params:
        params["profile"] = "mine"
    assert load_profile("mine").training == profile("small").training
    outputs = [out.fs_path for stage in stages_of(project.folder, copy.name) for out in stage.outs]
    assert outputs and all("/mine/" in path for path in outputs)


@pytest.mark.parametrize("command", ["make repro", "make viesum", "make flow", "ringkas init ."])
def test_the_settings_of_0_3_get_one_message(project, command):
    (project.folder / "params.yaml").write_text("profile: demo\nprofiles: {demo: {}}\n")
    (project.folder / "ringkas.version").write_text("0.3.0\n")
    output = project.run(*command.split(), succeeds=False)
    assert output.count("Upgrading from 0.3") == 1 and "Traceback" not in output


def leaves(value, place=()):
    if not isinstance(value, dict):
        return {".".join(place): value}
    return {k: v for key, inner in value.items() for k, v in leaves(inner, (*place, key)).items()}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_dvcs_overrides_change_just_what_they_name(tmp_path, file):
    before, path = leaves(read_yaml(file)), tmp_path / "params.yaml"
    places = [
        key for key in before if re.search("max_steps|max_target_tokens|free_tokens|width", key)
    ]
    for chosen in (places[::2], places[1::2]):
        changes = {place: 64 * number for number, place in enumerate(chosen, 100)}
        shutil.copy(file, path)
        apply_overrides(str(path), [f"{place}={value}" for place, value in changes.items()])
        assert leaves(read_yaml(path)) == before | changes


def test_the_lock_file_pins_published_versions_only():
    for line in (ROOT / "requirements.lock").read_text().splitlines():
        assert re.fullmatch(r"[\w.-]+==[\w.]+", line)
