"""Running a pipeline's stages in this process, with only what `dvc.yaml` gives each."""

import hashlib
import importlib
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import networkx
import numpy as np
from dvc.repo import Repo

from ringkas.config.base import Section
from ringkas.config.loading import folder_of, load_profile
from ringkas.config.profile import Profile
from ringkas.corpora import indosum, muse, sources
from ringkas.text.cleaning import words
from tests import helpers


def stages_of(folder, name="demo"):
    with Repo(str(folder)) as repo:
        ordered = networkx.topological_sort(repo.index.graph.reverse())
        return [stage for stage in ordered if Path(stage.path).parent == folder / folder_of(name)]


def covered(path, entries):
    return any(path.absolute().is_relative_to(entry.fs_path) for entry in entries)


def only(value, paths):
    """Without the settings outside `paths`, so that reading one of those raises."""
    if [] in paths:
        return value
    heads = {path[0] for path in paths}
    kept = {
        k: only(v, [p[1:] for p in paths if p[0] == k]) if k in heads else {}
        for k, v in dict(value).items()
        if k in heads or (k in SYSTEM_LISTS and isinstance(value, Profile))
    }
    if not isinstance(value, Section):
        return kept
    pruned = value.model_copy()
    object.__setattr__(pruned, "__dict__", kept)
    return pruned


# These are searched for a stage's name.
SYSTEM_LISTS = "models variants pipelines warm_starts predictions hub_systems".split()
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(arguments[0]))


def run_with_only_what_is_declared(folder, name="demo"):
    profile = load_profile(name)
    for stage in stages_of(folder, name):
        if stage.name.startswith("folder@"):
            subprocess.run(stage.cmd, shell=True, check=True)
            continue
        module, *arguments = stage.cmd.partition("ringkas.stages ")[2].split()
        fingerprints = profile.workspace.artifacts / "code" / f"{module.replace('.', '/')}.json"
        assert module == "code" or covered(fingerprints, stage.deps), stage.addressing
        keys = [key for dep in stage.params for key in dep.params or [""]]
        declared = only(profile, [["profile"], *(key.split(".") if key else [] for key in keys)])
        opened.clear()
        importlib.import_module(f"ringkas.stages.{module}").run(declared, *arguments)
        files = {Path(os.path.relpath(path)) for path in opened if isinstance(path, str | Path)}
        artifacts = profile.workspace.artifacts
        data = {p for p in files if p.is_relative_to(artifacts) and ".partial" not in str(p)}
        undeclared = [path for path in data if not covered(path, [*stage.deps, *stage.outs])]
        assert undeclared == [], stage.addressing
        assert all(Path(out.fs_path).exists() for out in stage.outs), stage.addressing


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
