"""Articles that are the same but for an edit, found by MinHash. A sketch holds none of the text."""

import base64
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from datasketch import LeanMinHash, MinHash, MinHashLSH
from scipy.cluster.hierarchy import DisjointSet

from ringkas.text.cleaning import words

# Sketches are stored, so none of these may change.
_SHINGLE_WORDS, _HASHES, _SEED = 4, 128, 1
_MIN_SIMILARITY = 0.5  # Jaccard's, of the two sets of shingles
_BANDS_AND_ROWS = (42, 3)  # which miss one pair in 270 at that similarity, and far fewer above it


def sketches(texts: Iterable[str]) -> list[str]:
    def shingles(text: str) -> list[bytes]:
        tokens = words(text)
        starts = range(max(1, len(tokens) - _SHINGLE_WORDS + 1))
        return [" ".join(tokens[start : start + _SHINGLE_WORDS]).encode() for start in starts]

    found = MinHash.generator(map(shingles, texts), num_perm=_HASHES, seed=_SEED, scheme="affine32")
    return [base64.b64encode(each.hashvalues.astype("<u4").tobytes()).decode() for each in found]


def _minhash(sketch: str) -> LeanMinHash:
    values = np.frombuffer(base64.b64decode(sketch), "<u4")
    return LeanMinHash(seed=_SEED, hashvalues=values, scheme="affine32")


class NearDuplicates:
    def __init__(self, known: Iterable[str] = ()) -> None:
        self._index = MinHashLSH(num_perm=_HASHES, params=_BANDS_AND_ROWS)
        self._minhashes: dict[str, LeanMinHash] = {}
        for sketch in known:
            self.add(sketch)

    def add(self, sketch: str) -> None:
        if sketch not in self._minhashes:
            self._minhashes[sketch] = _minhash(sketch)
            self._index.insert(sketch, self._minhashes[sketch])

    def of(self, sketch: str) -> Iterator[str]:
        """The known sketches that are near it."""
        minhash = _minhash(sketch)
        for other in self._index.query(minhash):
            if minhash.jaccard(self._minhashes[other]) >= _MIN_SIMILARITY:
                yield other


def families(all_sketches: Sequence[str]) -> list[set[str]]:
    """The groups that near-duplicates link together."""
    groups, earlier = DisjointSet(all_sketches), NearDuplicates()
    for sketch in dict.fromkeys(all_sketches):
        for other in earlier.of(sketch):
            groups.merge(sketch, other)
        earlier.add(sketch)
    return list(groups.subsets())
