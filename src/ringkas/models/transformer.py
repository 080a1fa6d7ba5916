"""One encoder with one or more decoders: every model that Ringkas trains from scratch."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from ringkas.config.learning import Architecture
from ringkas.models.layers import (
    DecoderLayer,
    EncoderLayer,
    KeysAndValues,
    Linear,
    dropout,
    sinusoids,
)
from ringkas.models.pointer import Pointer, alignment
from ringkas.text.subwords import PAD


def pad(rows: Sequence[Sequence[int]], at_least: int = 0) -> Tensor:
    padded = np.full((len(rows), max(at_least, *map(len, rows))), PAD, np.int64)
    for line, row in zip(padded, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(padded)


def padding_mask(tokens: Tensor) -> Tensor:
    return torch.where(tokens == PAD, -torch.inf, 0.0)[:, None, None]


class Stack(nn.Module):
    """What the encoder and a decoder have in common: embeddings below, a norm on top."""

    positions: Tensor

    def __init__(self, shape: Architecture, vocabulary_size: int, max_tokens: int) -> None:
        super().__init__()
        self.rate, self.scale = shape.dropout, shape.width**0.5
        self.embedding = nn.Parameter(torch.empty(vocabulary_size, shape.width))
        self.norm = nn.LayerNorm(shape.width) if shape.norm == "pre" else nn.Identity()
        self.register_buffer("positions", sinusoids(max_tokens, shape.width), persistent=False)

    def embed(self, tokens: Tensor, position: int | None = None) -> Tensor:
        """A row of `tokens` is a sequence, or alternatives that all stand at `position`."""
        positions = self.positions[slice(tokens.shape[1]) if position is None else position]
        # A sparse gradient touches only the rows of these tokens, not the whole table.
        rows = nn.functional.embedding(tokens, self.embedding, sparse=not tokens.is_cuda)
        return dropout(positions.add(rows, alpha=self.scale), self.rate if self.training else 0)


class Encoder(Stack):
    def __init__(self, shape: Architecture, vocabulary_size: int) -> None:
        super().__init__(shape, vocabulary_size, shape.max_source_tokens)
        self.layers = nn.ModuleList(EncoderLayer(shape) for _ in range(shape.encoder_layers))

    def forward(self, source: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens [B, S] to the memory [B, S, D] and its additive padding mask [B, 1, 1, S]."""
        mask = padding_mask(source)
        return self.transform(self.embed(source), mask), mask

    def transform(self, x: Tensor, mask: Tensor | None) -> Tensor:
        for layer in self.layers:
            x = layer(x, mask)
        return self.norm(x)


class Decoder(Stack):
    def __init__(self, shape: Architecture, vocabulary_size: int) -> None:
        super().__init__(shape, vocabulary_size, shape.max_target_tokens)
        self.layers = nn.ModuleList(DecoderLayer(shape) for _ in range(shape.decoder_layers))
        self.output = Linear(shape.width, vocabulary_size)
        self.pointer = None
        if shape.pointer:
            self.pointer = Pointer(shape.pointer, shape.width, shape.heads, vocabulary_size)

    def read(self, memory: Tensor) -> list[KeysAndValues]:
        """Each layer's keys and values of the source."""
        return [cast(DecoderLayer, layer).cross_attention.read(memory) for layer in self.layers]

    def forward(self, target: Tensor, memory: Tensor, source_mask: Tensor) -> Tensor:
        """Hidden states [B, T, D] for whole targets. The loss applies the output layer."""
        x = self.embed(target)
        for layer, source in zip(self.layers, self.read(memory), strict=True):
            x = layer(x, source, source_mask)
        return self.norm(x)

    def pointed_losses(
        self, target: Tensor, source: Tensor, memory: Tensor, mask: Tensor, smoothing: float
    ) -> Tensor:
        """With a pointer: the cross-entropy of each token of `target` but the first, [B, T - 1]."""
        assert self.pointer
        read, labels = target[:, :-1], target[:, 1:]
        shortlist = self.pointer.shortlist(source, memory, target[:, :1], self.output)
        newest = alignment(read, shortlist)
        before = nn.functional.pad(newest, (0, 0, 1, -1))
        coverage_bias = self.pointer.coverage_bias(newest, before, newest.cumsum(dim=1))
        hidden = self(read, memory, mask + coverage_bias[:, :-2])
        free = nn.functional.linear(hidden, *self.pointer.free_rows(self.output))
        logits = torch.cat([free, self.pointer.scores(hidden, shortlist, coverage_bias)], dim=2)
        return self.pointer.losses(logits, shortlist, labels, smoothing) * (labels != PAD)

    def step(
        self,
        x: Tensor,
        sources: Sequence[Tensor],
        source_mask: Tensor,
        caches: Sequence[Tensor],
        cache_mask: Tensor | None,
    ) -> Tensor:
        """Hidden states [B, K, D] from the embedded newest token of each of K hypotheses."""
        for layer, source, cache in zip(self.layers, sources, caches, strict=True):
            x = layer(x, source, source_mask, cache, cache_mask)
        return self.norm(x)


class Transformer(nn.Module):
    def __init__(
        self,
        shape: Architecture,
        source_size: int,
        target_sizes: Sequence[int],
        shared_vocabulary: bool = False,
    ) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = Encoder(shape, source_size)
        self.decoders = nn.ModuleList(Decoder(shape, size) for size in target_sizes)
        if shape.tie_embeddings:
            if shared_vocabulary:
                self.encoder.embedding = self.decoder().embedding
            for index in range(len(target_sizes)):
                self.decoder(index).output.weight = self.decoder(index).embedding

    def decoder(self, index: int = 0) -> Decoder:
        return cast(Decoder, self.decoders[index])

    @torch.no_grad()
    def initialize(self, seed: int) -> None:
        """A second decoder draws last, so variants with one seed start from the same weights."""
        generator = torch.Generator().manual_seed(seed)
        for name, parameter in self.named_parameters():
            if name.endswith("embedding"):
                # Rows of about unit length, as aligned word vectors are.
                parameter.normal_(std=self.shape.width**-0.5, generator=generator)
            elif name.endswith("bias"):
                parameter.zero_()
            elif parameter.dim() == 2:
                nn.init.xavier_uniform_(parameter, generator=generator)

    def tensors(self) -> dict[str, Tensor]:
        """All that defines the model. Unlike a state dict, it names a tied matrix once."""
        tables = {name: table for name, table in self.named_buffers() if ".pointer." in name}
        return dict(self.named_parameters()) | tables

    @torch.no_grad()
    def start_from_vectors(self, source: Tensor, targets: Sequence[Tensor]) -> None:
        """Overwrite the embeddings whose row in the given table is not zero."""
        stacks = [self.encoder, *map(self.decoder, range(len(targets)))]
        for stack, table in zip(stacks, [source, *targets], strict=True):
            known = table.any(dim=1)
            stack.embedding[known] = table[known]
