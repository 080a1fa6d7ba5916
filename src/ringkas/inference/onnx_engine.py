"""The model in 8 bits on ONNX Runtime. One batch uses one core, so run several side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray
from torch import Tensor

from ringkas.inference.engine import Decoding, writable_output
from ringkas.inference.onnx_graph import Graph
from ringkas.inference.pointing import Pointing
from ringkas.models.transformer import Transformer, pad
from ringkas.text.subwords import PAD

# Padding to whole vectors adds only zeros to each sum, and leaves the order of its terms alone.
_SOURCE_BLOCK = 16


def _session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the largest batch's memory for ever
    # That fusion would take the keys' product off the fast kernel for a single row.
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=["MatMulScaleFusion"]
    )


class OnnxEngine:
    device = torch.device("cpu")

    def __init__(self, network: Transformer, beam: int) -> None:
        self.network, self.beam = network, beam
        decoder, output = network.decoder(), writable_output(network.decoder())
        self.vocabulary = len(output.bias)
        parts = [f"{i}_{part}" for i in range(len(decoder.layers)) for part in ("keys", "values")]
        self.sources, self.caches = [f"source_{p}" for p in parts], [f"cache_{p}" for p in parts]

        graph = Graph(network.shape, beam)
        memory = network.encoder.transform(graph.input("x"), None)
        states = decoder.read(memory)
        flipped = [each for keys, values in states for each in (torch.adjoint(keys), values)]
        self.read = _session(graph.serialize([memory, *flipped]))

        graph = Graph(network.shape, beam)

        def by_layer(names: list[str]) -> list[Any]:
            values = [graph.input(name) for name in names]
            return list(zip(values[::2], values[1::2], strict=True))

        hidden = decoder.step(
            graph.input("x"),
            by_layer(self.sources),
            graph.input("mask"),
            by_layer(self.caches),
            graph.input("ancestry", whole_numbers=True),
        )
        self.step = _session(graph.serialize([output(hidden), hidden]))

    def start(self, sources: Sequence[Sequence[int]], start: int, steps: int) -> Decoding:
        return _OnnxDecoding(self, sources, start, steps)


class _OnnxDecoding:
    """Its arrays are bound to the graph once, and changed in place from step to step."""

    def __init__(
        self, engine: OnnxEngine, sources: Sequence[Sequence[int]], start: int, steps: int
    ) -> None:
        decoder = engine.network.decoder()
        self._engine, self._embed = engine, decoder.embed
        shape, count, beam = engine.network.shape, len(sources), engine.beam
        heads, size = shape.heads, shape.width // shape.heads
        length = -(-max(map(len, sources)) // _SOURCE_BLOCK) * _SOURCE_BLOCK
        self._arrays: dict[str, NDArray[Any]] = {
            "x": np.empty((count, beam, shape.width), np.float32),
            "ancestry": np.zeros((count, beam, steps), np.int32),
            "mask": np.full((count, 1, 1, length), -np.inf, np.float32),
            **{n: np.zeros((count, heads, size, length), np.float32) for n in engine.sources[::2]},
            **{n: np.zeros((count, heads, length, size), np.float32) for n in engine.sources[1::2]},
            **{n: np.empty((count, beam, heads, steps, size), np.float32) for n in engine.caches},
        }
        memories = torch.zeros(count, length, shape.width if decoder.pointer else 0)
        for row, source in enumerate(sources):
            # One document at a time needs no padding, and its states stay in the cache.
            x = engine.network.encoder.embed(pad([source])).numpy()
            memory, *layers = engine.read.run(None, {"x": x})
            if decoder.pointer:
                memories[row, : len(source)] = torch.from_numpy(memory[0])
            for name, states in zip(engine.sources, layers, strict=True):
                self._arrays[name][row, :, : states.shape[2], : states.shape[3]] = states[0]
            self._arrays["mask"][row, :, :, : len(source)] = 0
        self.pointing = None
        if decoder.pointer:
            padded = pad([*sources, [PAD] * length])[:-1]
            self.pointing = Pointing(decoder, decoder.pointer, padded, memories, start)
        self._position = np.zeros(1, np.int32)
        self._bind()

    def _bind(self) -> None:
        engine, arrays = self._engine, self._arrays | {"position": self._position}
        arrays |= {
            name: arrays[name].reshape(-1, *arrays[name].shape[2:]) for name in engine.caches
        }
        if self.pointing:  # it biases each head of each hypothesis
            mask = arrays["mask"].repeat(engine.network.shape.heads, 1).repeat(engine.beam, 2)
            arrays["mask"] = self._biased = mask
        self._hidden = np.empty_like(arrays["x"])
        logits = np.empty((len(arrays["x"]), engine.beam, engine.vocabulary), np.float32)
        self._logits = torch.from_numpy(logits).flatten(0, 1)
        self._binding = engine.step.io_binding()
        for name, array in arrays.items():
            self._binding.bind_input(name, *_location(array))
        written = [logits, self._hidden, *(arrays[name] for name in engine.caches)]
        for output, array in zip(engine.step.get_outputs(), written, strict=True):
            self._binding.bind_output(output.name, *_location(array))

    def logits(self, tokens: Tensor, position: int, ancestry: Tensor) -> Tensor:
        self._arrays["x"][:] = self._embed(tokens, position).numpy()
        self._arrays["ancestry"][:] = ancestry.numpy()
        self._position[0] = position
        if self.pointing:
            bias = self.pointing.attention_bias(tokens, position, ancestry)
            np.add(self._arrays["mask"], bias.numpy(), out=self._biased)
        self._engine.step.run_with_iobinding(self._binding)
        if self.pointing:
            return self.pointing.logits(torch.from_numpy(self._hidden), self._logits)
        return self._logits

    def keep(self, rows: list[int]) -> None:
        self._arrays = {name: array[rows] for name, array in self._arrays.items()}
        self._bind()


def _location(array: NDArray[Any]) -> tuple[Any, ...]:
    return "cpu", 0, array.dtype, array.shape, array.ctypes.data
