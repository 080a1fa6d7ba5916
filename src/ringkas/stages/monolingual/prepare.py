"""Read and split the user's articles."""

from ringkas.common.files import write_json
from ringkas.common.workspace import write_splits
from ringkas.config.monolingual import MonolingualProfile
from ringkas.corpora.custom import read_corpus
from ringkas.corpora.leakage import article_keys, remove_leaks
from ringkas.stages.machine import check_machine


def run(profile: MonolingualProfile) -> None:
    check_machine(profile.requires, profile.name)
    workspace = profile.workspace
    splits, left_out = read_corpus(profile.corpus, workspace.split_record, monolingual=True)
    kept, removed = remove_leaks(splits, article_keys)
    write_splits(workspace.artifacts / "corpus/articles", kept)
    counts = {"kept": {split: len(rows) for split, rows in kept.items()}}
    left_out["duplicate"] += sum(removed.values())
    write_json(workspace.artifacts / "corpus/counts.json", counts | {"left_out": left_out})
