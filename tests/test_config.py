import re

import pytest
from dvc.utils.hydra import apply_overrides
from ruamel.yaml import YAML

from ringkas.common.errors import RingkasError
from ringkas.config import load_settings, note_local_models, set_profile, set_viesum_profile
from ringkas.corpora.credits import NON_COMMERCIAL, credit
from ringkas.reporting import published
from tests.helpers import ROOT, SETTINGS

TEXT = (ROOT / "params.yaml").read_text()


def test_the_committed_profile_is_demo():
    assert SETTINGS.profile == "demo"
    assert "artifacts/small" not in (ROOT / "dvc.lock").read_text()


@pytest.mark.parametrize("profile", ["demo", "small", "paper"])
def test_a_profile_spells_out_every_key_that_dvc_watches(profile):
    watched = re.findall(r"profiles\.\$\{profile}\.(\w+)", (ROOT / "dvc.yaml").read_text())
    assert set(watched) <= set(YAML(typ="safe").load(TEXT)["profiles"][profile])


def test_the_paper_profile_is_table_iii():
    paper = profile("paper")
    ours = paper.architecture.model_dump() | paper.training.model_dump()
    assert published.SETTINGS.items() <= ours.items()
    assert DEMO.seeds == [777]
    assert (paper.tokenizers.english, paper.tokenizers.indonesian) == (26_331, 27_373)
    assert not any(variant.architecture or variant.training for variant in DEMO.models.values())


def test_each_claims_pairs_differ_in_one_setting():
    for claim, setting in [
        ("second_decoder", "second_target"),
        ("aligned_vectors", "vocabulary"),
        ("head", "truncation"),
    ]:
        for pair in DEMO.claims[claim].pairs:
            first, second = (DEMO.models[name].model_dump() for name in pair)
            assert [key for key in first if first[key] != second[key]] == [setting]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("warmup_steps: 4000", "warmup_step: 4000", "paper.training.*did you mean 'warmup_steps'"),
        ("profile: demo", "profile: smal", "did you mean 'small'"),
        ("truncation: head_tail}", "training: {patiense: 2}}", "VCLS_T.*did you mean 'patience'"),
        ("heads: 3", "heads: 5", "width 48 must be even and divide by heads 5"),
        ("dimension: 48", "dimension: 50", "width is 48, but vectors.dimension 50"),
        ("first: Tran, then: SumINA", "first: Tran, then: SumENG", "English to Indonesian"),
        ("[VCLS, PipeTS]", "[VCLS, PipeT]", "did you mean 'Pipe"),
        ("  Tran: {", "  Tran; rm: {", "should match pattern"),
        ("seeds: [777]", "seeds: [777]\nseeds: [1]", "duplicate key"),
    ],
)
def test_a_faulty_setting_is_named(tmp_path, old, new, message):
    (tmp_path / "params.yaml").write_text(TEXT.replace(old, new))
    with pytest.raises(RingkasError, match=message):
        load_settings(tmp_path / "params.yaml")


def test_setting_the_profile_changes_nothing_else(tmp_path):
    path, saved_on_windows = tmp_path / "params.yaml", "\ufeff" + TEXT.replace("\n", "\r\n")
    path.write_bytes(saved_on_windows.encode())
    with pytest.raises(RingkasError, match="unknown profile"):
        set_profile("huge", path)
    set_profile("small", path)
    assert load_settings(path).profile == "small"
    assert path.read_bytes().decode() == saved_on_windows.replace(": demo", ": small", 1)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_custom_sets_the_study_aside_and_another_profile_brings_it_back(tmp_path, ending):
    path, original = tmp_path / "params.yaml", TEXT.replace("\n", ending).encode()
    path.write_bytes(original)
    for _ in range(2):
        set_profile("custom", path)
    custom = load_settings(path)
    assert custom.systems == ["Ringkas", "Ringkas_id", "Unrelated", "Blind", "Lead", "Oracle"]
    assert not any(credit(name).licence == NON_COMMERCIAL for name in custom.active.data.parallel)
    set_profile("demo", path)
    assert path.read_bytes() == original


@pytest.mark.parametrize(("before", "after"), [("demo", "custom"), ("custom", "small")])
def test_editing_the_profile_across_custom_names_the_command(tmp_path, before, after):
    (path := tmp_path / "params.yaml").write_text(TEXT)
    set_profile(before, path)
    path.write_text(path.read_text().replace(f"profile: {before}", f"profile: {after}", 1))
    with pytest.raises(RingkasError, match=f"ringkas profile {after}"):
        load_settings(path)
    set_profile(after, path)
    assert load_settings(path).profile == after


def leaves(value, place=()):
    if not isinstance(value, dict):
        return {".".join(place): value}
    return {k: v for key, own in value.items() for k, v in leaves(own, (*place, key)).items()}


def test_dvcs_overrides_change_just_what_they_name_and_leave_profiles_settable(tmp_path):
    (path := tmp_path / "params.yaml").write_text(TEXT)
    before = leaves(YAML(typ="safe").load(path))
    places = [key for key in before if re.search("max_steps|max_target_tokens|free_tokens", key)]
    for chosen in (places[::2], places[1::2]):
        changes = {place: 64 * number for number, place in enumerate(chosen, 100)}
        path.write_text(TEXT)
        apply_overrides(str(path), [f"{place}={value}" for place, value in changes.items()])
        assert leaves(YAML(typ="safe").load(path)) == before | changes
    set_viesum_profile("paper", path)
    set_profile("custom", path)
    settings = load_settings(path)
    assert settings.profile == "custom"
    assert settings.viesum.matrix == settings.viesum.profiles["paper"].matrix


def test_the_lock_file_pins_published_versions_only():
    for line in (ROOT / "requirements.lock").read_text().splitlines():
        assert re.fullmatch(r"[\w.-]+==[\w.]+", line)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", [" {main: null, viesum: null}", "\n  main:\n  viesum:"])
def test_new_files_in_a_models_folder_change_what_dvc_sees(tmp_path, layout, ending):
    (folder := tmp_path / "translator").mkdir()
    text = re.sub("local_models:.*", f"local_models:{layout}", TEXT)
    text = text.replace("backend: trained", f"backend: folder\n      folder: {folder}", 1)
    (path := tmp_path / "params.yaml").write_text(text, newline=ending)
    noted = []
    for weights in ("old", "old", "new"):
        (folder / "weights").write_text(weights)
        note_local_models("main", path)
        noted.append(load_settings(path).local_models["main"])
    assert noted[0] == noted[1] != noted[2]
    line = f"local_models: {{main: {noted[2]}, viesum: null}}"
    expected = text.replace(f"local_models:{layout}", line).replace("\n", ending)
    assert path.read_bytes().decode() == expected
