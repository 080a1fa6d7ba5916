"""Read one corpus, count it, and mark the test articles that its training split has too."""

from statistics import fmean

from ringkas.common.files import Row, fingerprint, read_json, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Splits, viesum_workspace, write_splits
from ringkas.config import Settings
from ringkas.corpora import synthetic_vietnamese, vietnews, wikilingua


def _read(corpus: str) -> Splits:
    if corpus == "synthetic":
        return synthetic_vietnamese.generate()
    reader = vietnews if corpus == "vietnews" else wikilingua
    return reader.read(reader.download())


def _tokens(text: str) -> list[str]:
    return text.replace("_", " ").split()


def _counted(splits: Splits) -> Row:
    """Adds `seen` to each held-out article."""
    bodies: set[str] = set()
    counts: Row = {}
    for split, rows in splits.items():
        lengths = []
        for row in rows:
            tokens = _tokens(row["document"])
            lengths.append(len(tokens))
            key = fingerprint("".join(tokens).lower())
            if split == "train":
                bodies.add(key)
            else:
                row["seen"] = key in bodies
        counts[split] = {
            "articles": len(rows),
            "body": fmean(lengths),
            "abstract": fmean(len(_tokens(row["summary"])) for row in rows),
            "repeats": len(rows) - len(bodies)
            if split == "train"
            else sum(r["seen"] for r in rows),
        }
    return counts


def run(settings: Settings, corpus: str) -> None:
    folder = viesum_workspace(settings.viesum.profile).artifacts
    statistics = folder / "statistics" / f"{corpus}.json"
    if "missing" in (source := read_json(folder / "sources" / f"{corpus}.json")):
        write_splits(folder / "corpus" / corpus, {})
        write_json(statistics, source)
        return
    splits = _read(corpus)
    write_json(statistics, _counted(splits))
    for split in ("train", "validation"):  # the test split stays as it was published
        splits[split] = [
            row
            for row in splits[split]
            if row["document"] and row["summary"] and not row.get("seen")
        ]
    # In a fixed random order, so that the first N of a split are a fair sample of it.
    for rows in splits.values():
        rows.sort(key=lambda row: fingerprint(row["id"]))
    write_splits(folder / "corpus" / corpus, splits)


if __name__ == "__main__":
    run_stage(run)
