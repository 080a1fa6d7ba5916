"""Text in, text out, through one Transformer."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import product
from pathlib import Path
from typing import Self

import torch

from ringkas.config.base import Language
from ringkas.inference.engine import Engine, TorchEngine
from ringkas.inference.search import search
from ringkas.models.device import pick_device
from ringkas.models.saving import TextModel
from ringkas.text.cleaning import clean
from ringkas.text.subwords import START_OF

# The encoder states of one batch, which its keys, values and attention scores grow with.
_BATCH_FLOATS = {"cuda": 2**25, "cpu": 2**22, "int8": 2**21, "pointer": 2**21}
_MAX_BATCH = 512
_NUMBER_IMPORTANCE = 2.5  # much more, and numbers are written where they do not belong
# Narrower models decode quickly anyway, and keep their full precision.
_INT8_FROM_WIDTH = 256


class Generator:
    def __init__(
        self, folder: Path, beam: int = 1, int8: bool | None = None, literal: bool = False
    ) -> None:
        """By default a wide model multiplies in 8 bits on a CPU.

        A `literal` pointer adds no name or number to what it translates.
        """
        device = torch.device("cpu") if int8 else pick_device()
        self._model = TextModel.load(folder, device)
        self.folder, self.beam, self.config = folder, beam, self._model.config
        self.literal = literal
        wide = self.config.architecture.width >= _INT8_FROM_WIDTH
        self.int8 = wide and device.type == "cpu" if int8 is None else int8
        # A pointer's many small operations gain little from a second thread.
        pointing = bool(self.config.architecture.pointer) and device.type == "cpu"
        self._one_core_each = self.int8 or pointing
        self._floats = _BATCH_FLOATS[
            "pointer" if pointing else "int8" if self.int8 else device.type
        ]
        self._engine = self._new_engine()

    def _new_engine(self) -> Engine:
        if self.int8:
            from ringkas.inference.onnx_engine import OnnxEngine

            return OnnxEngine(self._model.network, self.beam)
        return TorchEngine(self._model.network, self.beam)

    def with_beam(self, beam: int) -> Self:
        """It shares this one's weights."""
        other = copy(self)
        other.beam = beam
        other._engine = other._new_engine()
        return other

    def fits(self, text: str) -> bool:
        """Whether all of `text` is read, with room for a translation half as long again."""
        shape = self.config.architecture
        room = min(shape.max_source_tokens - 2, (shape.max_target_tokens - 2) * 2 // 3)
        return len(self._model.source.encode(self._prepared(text))) <= room

    def generate(self, texts: Sequence[str], language: Language, count: int = 1) -> list[str]:
        """The `count` best outputs for each text in turn, empty where there is nothing to read."""
        limit, truncation = self.config.architecture.max_source_tokens, self.config.truncation
        sources = {
            index: self._model.source.source(text, limit, truncation)
            for index, text in enumerate(map(self._prepared, texts))
            if text
        }
        covering = self.config.architecture.pointer and self.config.task == "translate"
        if covering:
            parted = {
                n: self._model.source.with_bare_numbers(tokens) for n, tokens in sources.items()
            }
            sources |= {index: tokens for index, tokens in parted.items() if len(tokens) <= limit}
        outputs = [""] * len(texts) * count

        def decode(indices: list[int]) -> None:
            batch = [sources[index] for index in indices]
            limits = list(map(self._limit, batch))
            # The paper's models, which read and write cleaned text, decode as the paper's did.
            found = search(
                self._engine,
                batch,
                START_OF[language],
                limits,
                stop_loops=self.config.cased,
                importance=list(map(self._importance, batch)) if covering else None,
                case_marks=self._model.target.case_marks() if self.literal else (),
                count=count,
            )
            for (index, rank), tokens in zip(product(indices, range(count)), found, strict=True):
                outputs[index * count + rank] = self._model.target.decode(tokens)

        workers = torch.get_num_threads() if self._one_core_each else 1
        _side_by_side(decode, list(self._batches(sources, workers)), workers)
        return outputs

    def _batches(self, sources: dict[int, list[int]], workers: int) -> Iterator[list[int]]:
        """Longest first, and small enough that every worker gets one."""
        waiting = sorted(sources, key=lambda index: len(sources[index]))
        floats = self._floats // self.beam
        most = min(_MAX_BATCH, math.ceil(len(waiting) / workers))
        while waiting:
            each = self.config.architecture.width * len(sources[waiting[-1]])
            size = max(1, min(most, floats // each))
            yield waiting[-size:]
            del waiting[-size:]

    def _importance(self, source: list[int]) -> list[float]:
        """How much it matters that each token is accounted for in the translation."""
        pieces = self._model.source.pieces(source)
        return [_NUMBER_IMPORTANCE if re.search("[0-9]", piece) else 1 for piece in pieces]

    def _prepared(self, text: str) -> str:
        return text.strip() if self.config.cased else clean(text)

    def _limit(self, source: list[int]) -> int:
        limit = self.config.architecture.max_target_tokens - 2
        # A translation that is twice as long as its source has started to loop.
        return min(limit, 2 * len(source) + 4) if self.config.task == "translate" else limit


def _side_by_side(work: Callable[[list[int]], None], jobs: list[list[int]], workers: int) -> None:
    if workers == 1 or len(jobs) == 1:
        for job in jobs:
            work(job)
        return
    # PyTorch's own threads would compete with the other workers.
    pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,))
    try:
        list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(workers)  # new threads inherit the last value that any thread set
