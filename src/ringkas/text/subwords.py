"""SentencePiece vocabularies."""

import io
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Self

import sentencepiece

from ringkas.common.errors import RingkasError
from ringkas.config.base import Language
from ringkas.config.learning import Truncation
from ringkas.text.casing import CASE_MARKS, JOINER, mark_case, restore_case
from ringkas.text.truncation import truncate

PAD, END, UNKNOWN, START = range(4)
# A decoder begins with the mark of the language that it is to write. No model writes both
# Indonesian and Vietnamese, so those share one.
START_OF: dict[Language, int] = {"en": 4, "id": 5, "vi": 5}
FIRST_TEXT_ID = 6


def mark_source(tokens: list[int], max_tokens: int, strategy: Truncation = "head") -> list[int]:
    return [START, *truncate(tokens, max_tokens - 2, strategy), END]


def mark_target(tokens: list[int], max_tokens: int, language: Language) -> list[int]:
    return [START_OF[language], *tokens[: max_tokens - 2], END]


class Subwords:
    def __init__(self, serialized: bytes, cased: bool = False) -> None:
        self.serialized = serialized
        self.cased = cased
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=serialized)
        self._part_words = self._pieces.piece_to_id(JOINER) != UNKNOWN

    @classmethod
    def load(cls, path: Path, cased: bool = False) -> Self:
        return cls(path.read_bytes(), cased)

    @classmethod
    def train(cls, texts: Sequence[str], max_size: int, cased: bool = False) -> Self:
        """Learn at most `max_size` pieces. A cased vocabulary can spell any character."""
        lines = [mark_case(text) for text in texts] if cased else texts
        model = io.BytesIO()
        try:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(lines),
                model_writer=model,
                model_type="bpe",
                vocab_size=max_size,
                hard_vocab_limit=False,
                max_sentence_length=2**30,  # the default skips lines over 4,192 bytes
                character_coverage=0.9999 if cased else 1.0,
                byte_fallback=cased,
                pad_id=PAD,
                eos_id=END,
                unk_id=UNKNOWN,
                bos_id=START,
                control_symbols=["<en>", "<id>"],
                num_threads=1,
                minloglevel=2,
            )
        except RuntimeError as error:
            raise RingkasError(f"cannot learn a vocabulary of {max_size}: {error}") from None
        return cls(model.getvalue(), cased)

    def __len__(self) -> int:
        return int(self._pieces.get_piece_size())

    def encode(self, text: str) -> list[int]:
        return list(self._pieces.encode(mark_case(text, self._part_words) if self.cased else text))

    def decode(self, tokens: list[int]) -> str:
        text = self._pieces.decode(tokens)
        return restore_case(text) if self.cased else " ".join(text.split())

    def source(self, text: str, max_tokens: int, strategy: Truncation = "head") -> list[int]:
        return mark_source(self.encode(text), max_tokens, strategy)

    def target(self, text: str, max_tokens: int, language: Language) -> list[int]:
        return mark_target(self.encode(text), max_tokens, language)

    def case_marks(self) -> list[int]:
        return [self._pieces.encode(mark)[-1] for mark in CASE_MARKS]

    def numerals(self) -> list[int]:
        """The pieces that hold a digit."""
        return [i for i in range(len(self)) if re.search(r"\d", self._pieces.decode([i]))]

    def pieces(self, tokens: list[int]) -> list[str]:
        return list(self._pieces.id_to_piece(tokens))

    def with_bare_numbers(self, tokens: list[int]) -> list[int]:
        """Cut words such as `21.` and `(50)` at their numbers, which can then move alone."""
        pieces, parted = self.pieces(tokens), []
        starts = [i for i, piece in enumerate(pieces) if i == 0 or piece[0] in "▁<"]
        for start, end in pairwise([*starts, len(tokens)]):
            parts = re.split("(▁?[0-9]+)", "".join(pieces[start:end]))
            ids = self._pieces.piece_to_id(list(filter(None, parts))) if parts[1:] else [UNKNOWN]
            parted += tokens[start:end] if UNKNOWN in ids else ids
        return parted

    def whole_words(self) -> dict[str, int]:
        """The pieces that can stand as a word, with their ids."""
        pieces = ((self._pieces.id_to_piece(index), index) for index in range(len(self)))
        return {piece[1:]: index for piece, index in pieces if piece[0] == "▁" and piece[1:]}
