"""Traces the Transformer's own code, and writes each operation as ONNX with 8-bit products.

`torch.onnx.export` cannot update a cache in place.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor
from torch.nn import functional

from ringkas.config.learning import Architecture
from ringkas.models import layers

_FUSED = "com.microsoft"  # ONNX Runtime's own operators


@dataclass(frozen=True)
class Value:
    """Stands in for a tensor. Whatever the model does to it becomes part of the graph."""

    name: str
    graph: "Graph"

    def __add__(self, other: "Value") -> Any:
        return self.graph.emit("Add", self, other)

    def relu(self) -> Any:
        return self.graph.emit("Relu", self)

    @classmethod
    def __torch_function__(
        cls, function: Any, _types: Any, arguments: Sequence[Any], keywords: Any = None
    ) -> Any:
        return arguments[0].graph.forms[function](*arguments, **(keywords or {}))


class Graph:
    def __init__(self, shape: Architecture, beam: int) -> None:
        self.shape, self.beam = shape, beam
        self.forms: dict[Any, Callable[..., Any]] = {
            functional.linear: self._linear,
            functional.layer_norm: self._layer_norm,
            torch.adjoint: self._flip,
            layers.split_heads: self._split_heads,
            layers.attend_to_source: self._attend_to_source,
            layers.attend_to_self: self._attend_to_self,
        }
        self._inputs: dict[str, onnx.ValueInfoProto] = {}
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._updated_caches: list[Value] = []

    def input(self, name: str, whole_numbers: bool = False) -> Any:
        kind = onnx.TensorProto.INT32 if whole_numbers else onnx.TensorProto.FLOAT
        self._inputs[name] = helper.make_tensor_value_info(name, kind, None)
        return Value(name, self)

    def serialize(self, results: Sequence[Any]) -> bytes:
        """The graph's outputs are `results`, then each cache that it updates."""
        outputs = [
            helper.make_tensor_value_info(value.name, onnx.TensorProto.FLOAT, None)
            for value in [*results, *self._updated_caches]
        ]
        inputs = list(self._inputs.values())
        graph = helper.make_graph(self._nodes, "ringkas", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10).SerializeToString()

    def emit(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = [f"value{len(self._nodes)}_{index}" for index in range(outputs)]
        self._nodes.append(helper.make_node(kind, [*map(self._name, inputs)], names, **attributes))
        values = [Value(name, self) for name in names]
        return values if outputs > 1 else values[0]

    def _name(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, Value):
            return value.name
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def _layer_norm(self, x: Value, _shape: Any, weight: Tensor, bias: Tensor, eps: float) -> Any:
        return self.emit("LayerNormalization", x, weight, bias, epsilon=eps)

    def _linear(self, x: Value, weight: Tensor, bias: Tensor) -> Any:
        # Weights get seven bits: without VNNI, the sum of two products of full bytes can overflow.
        steps = weight.detach().abs().amax(dim=1).clamp_min(1e-12) / 63
        rounded = (weight.detach() / steps[:, None]).round_().to(torch.int8).T.contiguous()
        # Each row has its own scale, so that no document changes how another is rounded.
        # A row of zeros rounds to arbitrary bytes, whose product is then multiplied by zero.
        reach = self.emit("ReduceMax", self.emit("Abs", x), [-1])
        step, zero = np.float32(1 / 127), np.uint8(128)
        rows = self.emit("QuantizeLinear", self.emit("Div", x, reach), step, zero)
        product = self.emit("MatMulIntegerToFloat", rows, rounded, step, steps, zero, domain=_FUSED)
        return self.emit("Add", self.emit("Mul", product, reach), bias)

    def _flip(self, x: Value) -> Any:
        return self.emit("Transpose", x, perm=[0, 1, 3, 2])

    def _split_heads(self, x: Value, parts: int, heads: int) -> Any:
        x = self.emit("Reshape", x, [0, 0, parts * heads, -1])
        x = self.emit("Transpose", x, perm=[0, 2, 1, 3])
        return self.emit("Split", x, outputs=parts, num_outputs=parts, axis=1) if parts > 1 else x

    def _attend(self, query: Value, key: Value, value: Value, mask: Value | None) -> Any:
        """The keys are [B, H, d, S] here, which a single query multiplies twice as fast."""
        scale = (self.shape.width // self.shape.heads) ** -0.5
        scores = self.emit("MatMul", self.emit("Mul", query, np.float32(scale)), key)
        weights = self.emit(
            "Softmax", self.emit("Add", scores, mask) if mask is not None else scores
        )
        mixed = self.emit("Transpose", self.emit("MatMul", weights, value), perm=[0, 2, 1, 3])
        return self.emit("Reshape", mixed, [0, 0, -1])

    def _attend_to_source(self, query: Value, source: list[Value], heads: int, mask: Value) -> Any:
        return self._attend(self._split_heads(query, 1, heads), source[0], source[1], mask)

    def _attend_to_self(
        self,
        projected: Value,
        heads: int,
        mask: Value | None,
        _causal: bool,
        cache: list[Value] | None,
    ) -> Any:
        if cache is None:
            query, key, value = self._split_heads(projected, 3, heads)
            return self._attend(query, self._flip(key), value, mask)
        rows = self.emit("Reshape", projected, [-1, 1, 3 * self.shape.width])
        mixed, *updated = self.emit(
            "DecoderMaskedMultiHeadAttention",
            *self.emit("Split", rows, outputs=3, num_outputs=3, axis=2),
            None,
            None,
            *cache,
            self.input("position", whole_numbers=True),
            np.array([self.beam], np.int32),
            mask,
            outputs=3,
            num_heads=heads,
            past_present_share_buffer=1,
            domain=_FUSED,
        )
        self._updated_caches += updated
        return self.emit("Reshape", mixed, [-1, self.beam, self.shape.width])
