"""The Transformer's layers. Shapes: B documents, T positions, D width, H heads, d = D / H."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ringkas.config import Architecture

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


def split_heads(x: Tensor, parts: int, heads: int) -> tuple[Tensor, ...]:
    """[B, T, parts * D] as `parts` views of [B, H, T, d]."""
    pieces = x.view(x.shape[0], x.shape[1], parts, heads, -1).unbind(2)
    return tuple(piece.transpose(1, 2) for piece in pieces)


def attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, causal: bool) -> Tensor:
    mixed = functional.scaled_dot_product_attention(query, key, value, mask, is_causal=causal)
    return mixed.transpose(1, 2).flatten(2)


class Sublayer(nn.Module):
    """A residual branch that ends in a linear map, normalized before or after it."""

    def __init__(self, shape: Architecture, inner_width: int) -> None:
        super().__init__()
        self.heads, self.rate, self.pre_norm = shape.heads, shape.dropout, shape.norm == "pre"
        self.norm = nn.LayerNorm(shape.width)
        self.output = nn.Linear(inner_width, shape.width)

    def enter(self, x: Tensor) -> Tensor:
        return self.norm(x) if self.pre_norm else x

    def leave(self, x: Tensor, branch: Tensor) -> Tensor:
        x = x + dropout(self.output(branch), self.rate if self.training else 0)
        return x if self.pre_norm else self.norm(x)


class SelfAttention(Sublayer):
    def __init__(self, shape: Architecture, causal: bool) -> None:
        super().__init__(shape, shape.width)
        self.causal = causal
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width)

    def forward(self, x: Tensor, mask: Tensor | None, cache: Tensor | None = None) -> Tensor:
        """`cache` [2, B, H, S, d] holds earlier keys and values, then room for those of `x`."""
        query, key, value = split_heads(self.query_key_value(self.enter(x)), 3, self.heads)
        if cache is not None:
            torch.stack([key, value], out=cache[:, :, :, -x.shape[1] :])
            key, value = cache.unbind()
        return self.leave(x, attend(query, key, value, mask, self.causal and cache is None))


class CrossAttention(Sublayer):
    def __init__(self, shape: Architecture) -> None:
        super().__init__(shape, shape.width)
        self.query = nn.Linear(shape.width, shape.width)
        self.key_value = nn.Linear(shape.width, 2 * shape.width)

    def read(self, memory: Tensor) -> KeysAndValues:
        return split_heads(self.key_value(memory), 2, self.heads)

    def forward(self, x: Tensor, source: KeysAndValues, mask: Tensor | None) -> Tensor:
        query = self.query(self.enter(x)).unflatten(2, (self.heads, -1)).transpose(1, 2)
        key, value = source
        return self.leave(x, attend(query, key, value, mask, causal=False))


class FeedForward(Sublayer):
    def __init__(self, shape: Architecture) -> None:
        super().__init__(shape, shape.feedforward)
        self.inner = nn.Linear(shape.width, shape.feedforward)

    def forward(self, x: Tensor) -> Tensor:
        # Flat, so that the activation can overwrite the product itself and not a view of it.
        inner = self.inner(self.enter(x).flatten(0, 1)).relu_()
        return self.leave(x, inner.unflatten(0, x.shape[:2]))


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
        source_mask: Tensor | None,
        cache: Tensor | None = None,
        cache_mask: Tensor | None = None,
    ) -> Tensor:
        x = self.attention(x, cache_mask, cache)
        return self.feedforward(self.cross_attention(x, source, source_mask))
