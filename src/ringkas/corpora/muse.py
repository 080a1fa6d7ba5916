"""MUSE (Conneau et al., 2017): aligned word vectors and a bilingual dictionary."""

from collections.abc import Container
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ringkas.common.errors import RingkasError
from ringkas.common.files import read_lines, stream_lines

DIMENSION = 300
_MIN_DICTIONARY_PAIRS = 90_000


def read_dictionary(path: Path) -> list[list[str]]:
    pairs = []
    for number, line in enumerate(read_lines(path), 1):
        if len(pair := line.split()) == 2:
            pairs.append(pair)
        elif pair:
            raise RingkasError(f"{path}, line {number}: expected two words, found {len(pair)}")
    return pairs


def inspect_dictionary(path: Path) -> None:
    if (pairs := len(read_dictionary(path))) < _MIN_DICTIONARY_PAIRS:
        raise RingkasError(f"MUSE's dictionary has only {pairs:,} of about 96,500 pairs")


def read_vectors(
    path: Path, wanted: Container[str], dimension: int
) -> dict[str, NDArray[np.float32]]:
    """The wanted words' vectors from a `.vec` file, every line of which is checked."""
    vectors: dict[str, NDArray[np.float32]] = {}
    number = 1
    with path.open("rb") as stream:
        lines = stream_lines(stream, path)
        try:
            promised, found = map(int, next(lines, "").split())
            for number, line in enumerate(lines, 2):  # noqa: B007
                # Only an ASCII space separates: words may hold other kinds.
                word, _, numbers = line.rstrip(" ").partition(" ")
                if found == dimension:
                    found = numbers.count(" ") + 1
                if found != dimension:
                    raise ValueError(f"vectors have {found} dimensions, but {dimension} are needed")
                if word in wanted and word not in vectors:
                    vectors[word] = np.array(numbers.split(" "), np.float32)
        except ValueError as error:
            raise RingkasError(f"{path}, line {number}: {error}") from None
    if number - 1 != promised:
        raise RingkasError(f"{path} has {number - 1:,} vectors, but its header says {promised:,}")
    return vectors


def inspect_vectors(path: Path) -> None:
    read_vectors(path, (), DIMENSION)
