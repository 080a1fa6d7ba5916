"""English-Indonesian sentence pairs: reading, splitting and filtering them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import IO

from ringkas.common.files import Row, aligned, stream_lines
from ringkas.common.workspace import SIDES, SPLITS, Splits
from ringkas.corpora.archives import members
from ringkas.text.cleaning import duplicate_key
from ringkas.text.markup import strip_markup

_MAX_LENGTH_RATIO = 2.0


def read_pairs(paths: Iterable[Path]) -> list[Row]:
    """Line-aligned `.en` and `.id` files, loose or in archives, or BPPT's or FLORES's files."""
    files = {name: list(stream_lines(stream, name)) for p in paths for name, stream in _open(p)}
    pairs = []
    for name, english in sorted(files.items()):
        if (partner := _indonesian_partner(name)) is None:
            continue
        for sides in aligned((name, english), (partner, files.get(partner, []))):
            texts = (" ".join(strip_markup(side).split()) for side in sides)
            pairs.append(dict(zip(SIDES, texts, strict=True)))
    return pairs


def _indonesian_partner(name: str) -> str | None:
    if name.endswith("eng.devtest"):
        return name.removesuffix("eng.devtest") + "ind.devtest"
    if name.endswith(".en"):
        return name.removesuffix("en") + "id"
    start, marker, end = name.rpartition("-EN-")
    return f"{start}-ID-{end}" if marker and "/" not in end else None


def _open(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.suffix in (".zip", ".tgz"):
        yield from ((f"{path}/{name}", stream) for name, stream in members(path, bool))
    else:
        with path.open("rb") as stream:
            yield str(path), stream


def split_pairs(pairs: Sequence[Row], proportions: Sequence[int], seed: int) -> Splits:
    shuffled = random.Random(seed).sample(pairs, len(pairs))
    edges = [len(pairs) * part // sum(proportions) for part in accumulate(proportions, initial=0)]
    return {s: shuffled[start:end] for s, (start, end) in zip(SPLITS, pairwise(edges), strict=True)}


def pair_keys(pair: Row) -> list[str]:
    return [duplicate_key(pair[side]) for side in SIDES]


def usable_pairs(pairs: Iterable[Row]) -> list[Row]:
    """Without repeats, empty or untranslated sides, and sides too unequal to be translations."""
    kept: dict[tuple[str, str], Row] = {}
    for pair in pairs:
        english, indonesian = pair_keys(pair)
        shorter, longer = sorted((len(english), len(indonesian)))
        if shorter and english != indonesian and longer <= _MAX_LENGTH_RATIO * shorter + 10:
            kept.setdefault((english, indonesian), pair)
    return list(kept.values())
