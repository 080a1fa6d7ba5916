"""CUDA graphs for a pass whose thousand small kernels take longer to launch than to run."""

from collections.abc import Callable, Hashable, Sequence

import torch
from torch import Tensor

_MAX_GRAPHS = 256


class Replays:
    """Runs a pass as it is when its shapes are new, records it the second time, then replays it."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()
        self._graphs: dict[Hashable, tuple[torch.cuda.CUDAGraph, list[Tensor], Tensor]] = {}
        self._pool = torch.cuda.graph_pool_handle()  # shared, as no two passes overlap

    def run(self, work: Callable[..., Tensor], inputs: Sequence[Tensor], state: Hashable) -> Tensor:
        """`state` is all else that `work` depends on. The next call overwrites the result."""
        key = (state, *(tensor.shape for tensor in inputs))
        if key not in self._graphs:
            if key not in self._seen or len(self._graphs) == _MAX_GRAPHS:
                self._seen.add(key)
                return work(*inputs)
            graph, places = torch.cuda.CUDAGraph(), [tensor.clone() for tensor in inputs]
            # NCCL's watchdog thread calls CUDA meanwhile, which the default mode forbids.
            with torch.cuda.graph(graph, self._pool, capture_error_mode="thread_local"):
                self._graphs[key] = graph, places, work(*places)
        graph, places, result = self._graphs[key]
        torch._foreach_copy_(places, list(inputs))
        graph.replay()
        return result
