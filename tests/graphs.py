"""Running a pipeline's stages in this process, with only what `dvc.yaml` gives each."""

import hashlib
import importlib
import os
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import networkx
import numpy as np
from dvc.repo import Repo

from ringkas.config import load_settings
from ringkas.config.base import Section
from ringkas.corpora import indosum, muse, sources
from ringkas.text.cleaning import words
from tests import helpers


def stages_of(folder, pipeline="dvc.yaml"):
    with Repo(str(folder)) as repo:
        ordered = networkx.topological_sort(repo.index.graph.reverse())
        return [stage for stage in ordered if Path(stage.path) == folder / pipeline]


def covered(path, entries):
    return any(path.is_relative_to(entry.def_path) for entry in entries)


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


def run_with_only_what_is_declared(folder, pipeline="dvc.yaml"):
    settings = load_settings()
    artifacts = Path("artifacts", Path(pipeline).parent.name or settings.profile)
    for stage in stages_of(folder, pipeline):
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
