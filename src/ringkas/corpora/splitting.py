"""Which split each of a user's articles belongs to, however the corpus grows or is edited."""

import hashlib
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import read_json, write_json
from ringkas.corpora.near_duplicates import families, sketches

# Where copies disagree, the earlier split wins: a model may have learnt from one already.
SPLITS = ("train", "validation", "gate", "test")
FORMAT_VERSION = 1


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def split_by_id(name: str, proportions: Sequence[int]) -> int:
    return bisect(list(accumulate(proportions)), int(digest(name), 16) * sum(proportions) >> 256)


def assign_splits(
    ids: Sequence[str], texts: Sequence[str], proportions: Sequence[int], record: Path | None
) -> list[int]:
    """Near-duplicates share a split: the one that `record` has for any of them, or their ids'."""
    current, recorded = sketches(texts), _read(record, proportions)
    hashed = defaultdict(list)
    for sketch, name in zip(current, ids, strict=True):
        hashed[sketch].append(split_by_id(name, proportions))
    splits: dict[str, int] = {}
    for family in families([*recorded, *current]):
        earlier = [recorded[sketch] for sketch in family if sketch in recorded]
        splits |= dict.fromkeys(family, min(earlier or (min(hashed[each]) for each in family)))
    if record:
        header = {"format_version": FORMAT_VERSION, "proportions": list(proportions)}
        write_json(record, header | {"splits": dict(sorted(splits.items()))})
    return [splits[sketch] for sketch in current]


def _read(record: Path | None, proportions: Sequence[int]) -> dict[str, int]:
    if not (record and record.exists()):
        return {}
    stored = read_json(record)
    if stored["format_version"] > FORMAT_VERSION:
        raise RingkasError(f"{record} has format {stored['format_version']}; upgrade Ringkas")
    return dict(stored["splits"]) if stored["proportions"] == list(proportions) else {}
