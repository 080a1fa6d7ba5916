"""Checking that the machine can run a profile."""

import os
import shutil

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import ON_CLUSTER_HEAD
from ringkas.config.base import Requirements


def check_machine(requires: Requirements, profile: str) -> None:
    free = shutil.disk_usage(".").free / 1e9
    if free < requires.disk_gb:
        raise RingkasError(f"{profile} needs {requires.disk_gb:g} GB of disk; {free:.1f} are free")
    if requires.gpu and ON_CLUSTER_HEAD not in os.environ:
        import torch

        if not torch.cuda.is_available():
            raise RingkasError(
                f"{profile} needs a CUDA GPU, and PyTorch {torch.__version__} finds none; "
                "docs/operations.md lists the GPUs and drivers that it supports. To run it on the "
                "CPU, for days, set its requires.gpu to false."
            )
