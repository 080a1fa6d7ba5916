"""Read one corpus, count it, and mark the test articles that its training split has too."""

from statistics import fmean

from ringkas.common.files import Row, fingerprint, read_json, write_json
from ringkas.common.workspace import write_splits
from ringkas.config.viesum import VieSumProfile
from ringkas.corpora.leakage import shares_a_key
from ringkas.corpora.vietnamese import read_corpus


def _tokens(text: str) -> list[str]:
    return text.replace("_", " ").split()


def _body_key(row: Row) -> list[str]:
    return [fingerprint("".join(_tokens(row["document"])).lower())]


def _statistics(rows: list[Row], repeats: int) -> Row:
    return {
        "articles": len(rows),
        "body": fmean(len(_tokens(row["document"])) for row in rows),
        "abstract": fmean(len(_tokens(row["summary"])) for row in rows),
        "repeats": repeats,
    }


def run(profile: VieSumProfile, corpus: str) -> None:
    folder = profile.workspace.artifacts
    statistics = folder / "statistics" / f"{corpus}.json"
    if "missing" in (source := read_json(folder / "sources" / f"{corpus}.json")):
        write_splits(folder / "corpus" / corpus, {})
        write_json(statistics, source)
        return
    splits = read_corpus(corpus)
    train, held_out = splits["train"], splits["validation"] + splits["test"]
    for row, seen in zip(held_out, shares_a_key(held_out, train, _body_key), strict=True):
        row["seen"] = seen
    repeats = {split: sum(row.get("seen", 0) for row in rows) for split, rows in splits.items()}
    repeats["train"] = len(train) - len({key for row in train for key in _body_key(row)})
    write_json(statistics, {s: _statistics(rows, repeats[s]) for s, rows in splits.items()})
    for split in ("train", "validation"):  # the test split stays as it was published
        whole = (row for row in splits[split] if row["document"] and row["summary"])
        splits[split] = [row for row in whole if not row.get("seen")]
    # In a fixed random order, so that the first N of a split are a fair sample of it.
    for rows in splits.values():
        rows.sort(key=lambda row: fingerprint(row["id"]))
    write_splits(folder / "corpus" / corpus, splits)
