"""What the search needs from a model, and the engine that runs the model in PyTorch itself.

Shapes: B documents, K hypotheses for each, T positions, V vocabulary.
"""

from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor, nn

from ringkas.inference.pointing import BLOCK, Pointing
from ringkas.models.transformer import Decoder, Transformer, pad
from ringkas.text.subwords import END, FIRST_TEXT_ID


class Decoding(Protocol):
    """One batch's keys and values."""

    pointing: Pointing | None  # if so, the columns of the logits are its `columns`

    def logits(self, tokens: Tensor, position: int, ancestry: Tensor) -> Tensor:
        """[B * K, V] after `tokens` [B, K].

        Keys and values stay in the slot that wrote them, so reordering a beam copies no cache.
        `ancestry` [B, K, T] names the slot that holds each position of each hypothesis.
        """

    def keep(self, rows: list[int]) -> None: ...


class Engine(Protocol):
    beam: int
    device: torch.device

    def start(self, sources: Sequence[Sequence[int]], start: int, steps: int) -> Decoding: ...


def writable_output(decoder: Decoder) -> nn.Linear:
    """The output layer in whole blocks, with no chance for the filler or for a special mark."""
    if decoder.pointer:  # its free tokens only; `Pointing` does the rest
        weight, bias = (part.detach() for part in decoder.pointer.free_rows(decoder.output))
    else:
        filler = -decoder.output.out_features % BLOCK
        weight = nn.functional.pad(decoder.output.weight.detach(), (0, 0, 0, filler))
        bias = nn.functional.pad(decoder.output.bias.detach(), (0, filler), value=-torch.inf)
        bias[:END] = bias[END + 1 : FIRST_TEXT_ID] = -torch.inf
    output = nn.Linear(1, 1)
    output.weight, output.bias = nn.Parameter(weight, False), nn.Parameter(bias, False)
    return output


class TorchEngine:
    """Full precision, on any device."""

    def __init__(self, network: Transformer, beam: int) -> None:
        self.network, self.beam, self.device = network, beam, network.encoder.embedding.device
        self.output = writable_output(network.decoder())

    def start(self, sources: Sequence[Sequence[int]], start: int, steps: int) -> Decoding:
        return _TorchDecoding(self, pad(sources).to(self.device), start, steps)


class _TorchDecoding:
    def __init__(self, engine: TorchEngine, source: Tensor, start: int, steps: int) -> None:
        self._decoder, self._output = engine.network.decoder(), engine.output
        self._slots = torch.arange(engine.beam, device=engine.device)
        memory, self._mask = engine.network.encoder(source)
        pointer = self._decoder.pointer
        self.pointing = Pointing(self._decoder, pointer, source, memory, start) if pointer else None
        self._sources = [torch.stack(list(states)) for states in self._decoder.read(memory)]
        _, count, heads, _, size = self._sources[0].shape
        shape = (2, count, heads, steps * engine.beam, size)
        self._caches, self._used = [memory.new_empty(shape) for _ in self._sources], 0

    def logits(self, tokens: Tensor, position: int, ancestry: Tensor) -> Tensor:
        self._used = (position + 1) * len(self._slots)
        ancestor_mask = None
        if len(self._slots) > 1:
            ancestor_mask = (ancestry[:, None, :, : position + 1, None] == self._slots).flatten(3)
        caches = [cache.narrow(3, 0, self._used) for cache in self._caches]
        x = self._decoder.embed(tokens, position)
        mask = self._mask
        if self.pointing:
            mask = mask + self.pointing.attention_bias(tokens, position, ancestry)
        hidden = self._decoder.step(x, self._sources, mask, caches, ancestor_mask)
        logits = self._output(hidden.flatten(0, 1))
        return self.pointing.logits(hidden, logits) if self.pointing else logits

    def keep(self, rows: list[int]) -> None:
        for cache in self._caches:
            cache[:, : len(rows), :, : self._used] = cache[:, rows, :, : self._used]
        self._caches = [cache[:, : len(rows)] for cache in self._caches]
        self._sources, self._mask = [each[:, rows] for each in self._sources], self._mask[rows]
