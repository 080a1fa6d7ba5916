"""The Transformer's layers. Shapes: B documents, T positions, D width, H heads, d = D / H."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.overrides import wrap_torch_function

from ringkas.config.learning import Architecture

KeysAndValues = Tensor | tuple[Tensor, ...]


def dropout(x: Tensor, rate: float) -> Tensor:
    if rate == 0:
        return x
    if x.is_cuda:
        return functional.dropout(x, rate)
    # PyTorch draws one number for each element. Four masks from every 64 random bits are faster.
    bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw((x.numel() + 3) // 4)
    draws = torch.from_numpy(bits.view(np.int16)[: x.numel()]).view(x.shape)
    kept = draws.to(torch.float32).ge_(round(rate * 2**16) - 2**15)
    return x * kept.div_(1 - rate)


def sinusoids(length: int, width: int) -> Tensor:
    angles = torch.arange(length)[:, None] / 10000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)


def _traced_whole[Function: Callable[..., Any]](function: Function) -> Function:
    """`inference/onnx_graph.py` traces these layers, and has its own form of this function."""
    return cast(Function, wrap_torch_function(lambda x, *_: (x,))(function))


@_traced_whole
def split_heads(x: Tensor, parts: int, heads: int) -> tuple[Tensor, ...]:
    """[B, T, parts * D] as `parts` views of [B, H, T, d]."""
    pieces = x.view(x.shape[0], x.shape[1], parts, heads, -1).unbind(2)
    return tuple(piece.transpose(1, 2) for piece in pieces)


@_traced_whole
def attend_to_source(query: Tensor, source: KeysAndValues, heads: int, mask: Tensor) -> Tensor:
    key, value = source
    return _attend(query.unflatten(2, (heads, -1)).transpose(1, 2), key, value, mask, causal=False)


@_traced_whole
def attend_to_self(
    projected: Tensor, heads: int, mask: Tensor | None, causal: bool, cache: Tensor | None
) -> Tensor:
    """`cache` [2, B, H, S, d] holds earlier keys and values, then room for the new ones."""
    query, key, value = split_heads(projected, 3, heads)
    if cache is not None:
        torch.stack([key, value], out=cache[:, :, :, -key.shape[2] :])
        key, value = cache.unbind()
    return _attend(query, key, value, mask, causal and cache is None)


def _attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, causal: bool) -> Tensor:
    if query.is_cpu and query.dtype == torch.bfloat16:
        return _attend_unfused(query, key, value, mask, causal)
    mixed = functional.scaled_dot_product_attention(query, key, value, mask, is_causal=causal)
    return mixed.transpose(1, 2).flatten(2)


def _attend_unfused(
    query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, causal: bool
) -> Tensor:
    """For training in bf16 on a CPU, where PyTorch's fused kernel takes twice as long or more."""
    scores = (query * query.shape[3] ** -0.5) @ key.mT
    if causal:
        scores += scores.new_full(scores.shape[2:], -torch.inf).triu(1)
    if mask is not None:
        scores += mask.to(scores.dtype)
    return (scores.softmax(dim=3) @ value).transpose(1, 2).flatten(2)


class Linear(nn.Linear):
    def reset_parameters(self) -> None:
        """Left empty: `Transformer.initialize`, or loading, fills every weight."""


class Sublayer(nn.Module):
    """A residual branch that ends in a linear map, normalized before or after it."""

    def __init__(self, shape: Architecture, inner_width: int) -> None:
        super().__init__()
        self.heads, self.rate, self.pre_norm = shape.heads, shape.dropout, shape.norm == "pre"
        self.norm = nn.LayerNorm(shape.width)
        self.output = Linear(inner_width, shape.width)

    def enter(self, x: Tensor) -> Tensor:
        return self.norm(x) if self.pre_norm else x

    def leave(self, x: Tensor, branch: Tensor) -> Tensor:
        x = x + dropout(self.output(branch), self.rate if self.training else 0)
        return x if self.pre_norm else self.norm(x)


class SelfAttention(Sublayer):
    def __init__(self, shape: Architecture, causal: bool) -> None:
        super().__init__(shape, shape.width)
        self.causal = causal
        self.query_key_value = Linear(shape.width, 3 * shape.width)

    def forward(self, x: Tensor, mask: Tensor | None, cache: Tensor | None = None) -> Tensor:
        projected = self.query_key_value(self.enter(x))
        return self.leave(x, attend_to_self(projected, self.heads, mask, self.causal, cache))


class CrossAttention(Sublayer):
    def __init__(self, shape: Architecture) -> None:
        super().__init__(shape, shape.width)
        self.query = Linear(shape.width, shape.width)
        self.key_value = Linear(shape.width, 2 * shape.width)

    def read(self, memory: Tensor) -> KeysAndValues:
        return split_heads(self.key_value(memory), 2, self.heads)

    def forward(self, x: Tensor, source: KeysAndValues, mask: Tensor) -> Tensor:
        return self.leave(x, attend_to_source(self.query(self.enter(x)), source, self.heads, mask))


class FeedForward(Sublayer):
    def __init__(self, shape: Architecture) -> None:
        super().__init__(shape, shape.feedforward)
        self.inner = Linear(shape.width, shape.feedforward)

    def forward(self, x: Tensor) -> Tensor:
        return self.leave(x, self.inner(self.enter(x)).relu())


class EncoderLayer(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.attention = SelfAttention(shape, causal=False)
        self.feedforward = FeedForward(shape)

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        return self.feedforward(self.attention(x, mask))


class DecoderLayer(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.attention = SelfAttention(shape, causal=True)
        self.cross_attention = CrossAttention(shape)
        self.feedforward = FeedForward(shape)

    def forward(
        self,
        x: Tensor,
        source: KeysAndValues,
        source_mask: Tensor,
        cache: Tensor | None = None,
        cache_mask: Tensor | None = None,
    ) -> Tensor:
        x = self.attention(x, cache_mask, cache)
        return self.feedforward(self.cross_attention(x, source, source_mask))
