"""Which words a model's training text had, as one bit for each hash. It holds none of the text."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ringkas.text.cleaning import words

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

    def count_unseen(self, texts: Iterable[str]) -> tuple[int, int]:
        """How many of their words are unseen, and how many words they have."""
        bits = _bits(" ".join(texts))
        return sum(not self.bitmap[bit // 8] >> bit % 8 & 1 for bit in bits), len(bits)
