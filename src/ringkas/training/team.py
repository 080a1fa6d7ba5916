"""The processes that `torchrun` starts. Each takes a share of every batch; the first one writes."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import torch
from torch import Tensor, distributed

from ringkas.common.errors import RingkasError

Item = TypeVar("Item")


@dataclass(frozen=True)
class Team:
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        return self.rank == 0

    def share(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.rank :: self.size]

    def add_up(self, tensors: Iterable[Tensor]) -> None:
        if self.size > 1:
            for work in [distributed.all_reduce(tensor, async_op=True) for tensor in tensors]:
                work.wait()

    def follow_leader(self, tensors: Iterable[Tensor], value: Item) -> Item:
        """Take the first process's tensors and value: only it can see the checkpoint."""
        box = [value]
        if self.size > 1:
            for tensor in tensors:
                distributed.broadcast(tensor.detach(), 0)
            distributed.broadcast_object_list(box, 0)
        return box[0]

    def disband(self) -> None:
        """Only the first process returns."""
        if self.size > 1 and distributed.is_initialized():
            distributed.destroy_process_group()
        if not self.leads:
            raise SystemExit(0)


ALONE = Team()


@cache
def join_team() -> Team:
    if (size := int(os.environ.get("WORLD_SIZE", "1"))) == 1:
        return ALONE
    rank, gpus = int(os.environ["RANK"]), torch.cuda.device_count()
    if gpus:
        if (wanted := int(os.environ["LOCAL_WORLD_SIZE"])) > gpus:
            raise RingkasError(f"{wanted} training processes need a GPU each; there are {gpus}")
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    address = os.environ.get("RINGKAS_RENDEZVOUS", "env://")
    distributed.init_process_group("nccl" if gpus else "gloo", address, world_size=size, rank=rank)
    return Team(rank, size)
