"""Traces the Transformer's own code, and writes each operation as ONNX with 8-bit products.

`torch.onnx.export` cannot update a cache in place, and is too slow to run when a model loads.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import fx, nn

from ringkas.config import Architecture
from ringkas.models import layers

_FUSED = "com.microsoft"  # ONNX Runtime's own operators
_WHOLE_NUMBERS = ("position", "ancestry")


class _Writer(fx.Interpreter):
    """Runs a traced graph on the names of ONNX values instead of on tensors."""

    def __init__(self, traced: fx.GraphModule, shape: Architecture, beam: int) -> None:
        super().__init__(traced)
        self.shape, self.beam = shape, beam
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.updated: list[str] = []

    def emit(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = [f"value{len(self.nodes)}_{index}" for index in range(outputs)]
        node = helper.make_node(kind, [self._name(value) for value in inputs], names, **attributes)
        self.nodes.append(node)
        return names if outputs > 1 else names[0]

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = value.detach().numpy() if isinstance(value, torch.Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def call_module(self, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        (x,) = args
        match self.fetch_attr(target):
            case nn.Linear() as linear:
                return self._linear(x, linear)
            case nn.LayerNorm() as norm:
                return self.emit("LayerNormalization", x, norm.weight, norm.bias, epsilon=norm.eps)
            case nn.Identity():
                return x
        raise NotImplementedError(f"{target} has no ONNX form")

    def call_method(self, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self.emit({"relu": "Relu"}[target], *args)

    def call_function(self, target: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        forms: dict[Any, Callable[..., Any]] = {
            operator.getitem: operator.getitem,
            operator.add: lambda *terms: self.emit("Add", *terms),
            torch.adjoint: self._flip,
            layers.split_heads: self._split_heads,
            layers.attend_to_source: self._attend_to_source,
            layers.attend_to_self: self._attend_to_self,
        }
        return forms[target](*args)

    def _linear(self, x: str, linear: nn.Linear) -> Any:
        # Weights get seven bits: without VNNI, the sum of two products of full bytes can overflow.
        weight = linear.weight.detach()
        steps = weight.abs().amax(dim=1).clamp_min(1e-12) / 63
        rounded = (weight / steps[:, None]).round_().to(torch.int8).T.contiguous()
        # Each row has its own scale, so that no document changes how another is rounded.
        # A row of zeros rounds to arbitrary bytes, whose product is then multiplied by zero.
        reach = self.emit("ReduceMax", self.emit("Abs", x), [-1])
        step, zero = np.float32(1 / 127), np.uint8(128)
        rows = self.emit("QuantizeLinear", self.emit("Div", x, reach), step, zero)
        product = self.emit("MatMulIntegerToFloat", rows, rounded, step, steps, zero, domain=_FUSED)
        return self.emit("Add", self.emit("Mul", product, reach), linear.bias)

    def _flip(self, x: str) -> Any:
        return self.emit("Transpose", x, perm=[0, 1, 3, 2])

    def _split_heads(self, x: str, parts: int, heads: int) -> Any:
        x = self.emit("Reshape", x, [0, 0, parts * heads, -1])
        x = self.emit("Transpose", x, perm=[0, 2, 1, 3])
        return self.emit("Split", x, outputs=parts, num_outputs=parts, axis=1) if parts > 1 else x

    def _attend(self, query: str, key: str, value: str, mask: str | None) -> Any:
        """The keys are [B, H, d, S] here, which a single query multiplies twice as fast."""
        scale = (self.shape.width // self.shape.heads) ** -0.5
        scores = self.emit("MatMul", self.emit("Mul", query, np.float32(scale)), key)
        weights = self.emit("Softmax", self.emit("Add", scores, mask) if mask else scores)
        mixed = self.emit("Transpose", self.emit("MatMul", weights, value), perm=[0, 2, 1, 3])
        return self.emit("Reshape", mixed, [0, 0, -1])

    def _attend_to_source(self, query: str, source: list[str], heads: int, mask: str) -> Any:
        return self._attend(self._split_heads(query, 1, heads), source[0], source[1], mask)

    def _attend_to_self(
        self, projected: str, heads: int, mask: str | None, _causal: bool, cache: list[str] | None
    ) -> Any:
        if cache is None:
            query, key, value = self._split_heads(projected, 3, heads)
            return self._attend(query, self._flip(key), value, mask)
        rows = self.emit("Reshape", projected, [-1, 1, 3 * self.shape.width])
        mixed, *updated = self.emit(
            "DecoderMaskedMultiHeadAttention",
            *self.emit("Split", rows, outputs=3, num_outputs=3, axis=2),
            "",
            "",
            *cache,
            "position",
            np.array([self.beam], np.int32),
            mask,
            outputs=3,
            num_heads=heads,
            past_present_share_buffer=1,
            domain=_FUSED,
        )
        self.updated += updated
        return self.emit("Reshape", mixed, [-1, self.beam, self.shape.width])


def flat(names: Any) -> list[str]:
    return [names] if isinstance(names, str) else [name for part in names for name in flat(part)]


def to_onnx(module: nn.Module, inputs: Sequence[Any], shape: Architecture, beam: int) -> bytes:
    """`inputs` names each argument's values. The outputs are the module's, then updated caches."""
    writer = _Writer(fx.symbolic_trace(module), shape, beam)
    outputs = flat(writer.run(*inputs)) + writer.updated

    def declared(name: str) -> onnx.ValueInfoProto:
        kind = onnx.TensorProto.INT32 if name in _WHOLE_NUMBERS else onnx.TensorProto.FLOAT
        return helper.make_tensor_value_info(name, kind, None)

    given = flat(inputs) + ["position"] * bool(writer.updated)
    graph = helper.make_graph(
        writer.nodes,
        "ringkas",
        [*map(declared, given)],
        [*map(declared, outputs)],
        writer.constants,
    )
    versions = [helper.make_opsetid("", 21), helper.make_opsetid(_FUSED, 1)]
    return bytes(
        helper.make_model(graph, opset_imports=versions, ir_version=10).SerializeToString()
    )
