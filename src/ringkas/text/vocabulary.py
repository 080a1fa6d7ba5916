"""Which words a model's training text had, as one bit for each hash. It holds none of the text."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ringkas.common.files import write_bytes
from ringkas.text.cleaning import words

_FILE = "vocabulary_{}.zlib"
_BITS = 2**21  # with 100,000 words, one unseen word in twenty passes for a seen one


def _bits(text: str) -> list[int]:
    return [zlib.crc32(word.encode()) % _BITS for word in words(text) if word.isalpha()]


@dataclass(frozen=True)
class Vocabulary:
    bitmap: bytes

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        bitmap = bytearray(_BITS // 8)
        for bit in _bits(" ".join({token for text in texts for token in text.split()})):
            bitmap[bit // 8] |= 1 << bit % 8
        return cls(bytes(bitmap))

    @classmethod
    def load(cls, folder: Path, language: str) -> Self | None:
        path = folder / _FILE.format(language)
        return cls(zlib.decompress(path.read_bytes())) if path.exists() else None

    def save(self, folder: Path, language: str) -> None:
        write_bytes(folder / _FILE.format(language), zlib.compress(self.bitmap))

    def count_unseen(self, texts: Iterable[str]) -> tuple[int, int]:
        """How many of their words are unseen, and how many words they have."""
        bits = _bits(" ".join(texts))
        return sum(not self.bitmap[bit // 8] >> bit % 8 & 1 for bit in bits), len(bits)
