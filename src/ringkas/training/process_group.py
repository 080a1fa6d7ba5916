"""The processes that `torchrun` starts. Each takes a share of every batch; the first one writes."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor, distributed

from ringkas.common.errors import RingkasError


@dataclass(frozen=True)
class ProcessGroup:
    rank: int = 0
    size: int = 1

    @property
    def is_main(self) -> bool:
        return self.rank == 0

    def shard[Item](self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.rank :: self.size]

    def all_reduce(self, tensors: Iterable[Tensor]) -> None:
        if self.size > 1:
            for work in [distributed.all_reduce(tensor, async_op=True) for tensor in tensors]:
                work.wait()

    def broadcast[Item](self, tensors: Iterable[Tensor], value: Item) -> Item:
        """Take the first process's tensors and value: only it can see the checkpoint."""
        box = [value]
        if self.size > 1:
            for tensor in tensors:
                distributed.broadcast(tensor.detach(), 0)
            distributed.broadcast_object_list(box, 0)
        return box[0]

    def leave(self) -> None:
        """Only the first process returns."""
        if self.size > 1 and distributed.is_initialized():
            distributed.destroy_process_group()
        if not self.is_main:
            raise SystemExit(0)


SINGLE_PROCESS = ProcessGroup()


@cache
def join_process_group() -> ProcessGroup:
    if (size := int(os.environ.get("WORLD_SIZE", "1"))) == 1:
        return SINGLE_PROCESS
    rank, gpus = int(os.environ["RANK"]), torch.cuda.device_count()
    if gpus:
        if (wanted := int(os.environ["LOCAL_WORLD_SIZE"])) > gpus:
            raise RingkasError(f"{wanted} training processes need a GPU each; there are {gpus}")
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    address = os.environ.get("RINGKAS_RENDEZVOUS", "env://")
    distributed.init_process_group("nccl" if gpus else "gloo", address, world_size=size, rank=rank)
    return ProcessGroup(rank, size)
