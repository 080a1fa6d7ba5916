"""What every stage does before its own work."""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

from ringkas.common.errors import RingkasError, exit_on_user_error
from ringkas.common.origin import check_version
from ringkas.config import load_settings


def run_stage(stage: Callable[..., None]) -> None:
    """Call `stage(settings, *arguments)` as the only writer of its outputs."""
    die_with_parent()
    with exit_on_user_error():
        check_version()
        settings = load_settings()
        processes = settings.flow.processes_of(os.environ.get("DVC_STAGE", ""))
        if processes > 1 and "RANK" not in os.environ:
            _run_under_torchrun(processes)
            return
        script, rank = Path(sys.argv[0]), os.environ.get("RANK", "0")
        name = "-".join([settings.profile, script.parent.name, script.stem, *sys.argv[1:], rank])
        with FileLock(Path(".cache", "locks", f"{name}.lock")):
            stage(settings, *sys.argv[1:])


def _run_under_torchrun(processes: int) -> None:
    from torch.distributed import run
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError

    module = sys.modules["__main__"].__spec__
    assert module
    with tempfile.TemporaryDirectory() as folder:
        # The processes meet through files: PyTorch's own store listens on every interface.
        os.environ["TORCH_DISABLE_SHARE_RDZV_TCP_STORE"] = "1"
        os.environ["RINGKAS_RENDEZVOUS"] = f"file://{folder}/processes"
        os.environ["GLOO_SOCKET_IFNAME"] = os.environ["NCCL_SOCKET_IFNAME"] = "lo"
        options = [f"--nproc-per-node={processes}", "--local-addr=127.0.0.1", "--rdzv-backend=c10d"]
        options += ["--rdzv-conf=store_type=file", f"--rdzv-endpoint={folder}/launcher"]
        try:
            run.main([*options, "--module", module.name, *sys.argv[1:]])
        except ChildFailedError:
            raise RingkasError("a training process failed; its message is above") from None


def die_with_parent() -> None:
    """A killed `dvc` cannot stop its stage, and nobody would record the orphan's result."""
    lineage = [psutil.Process()]
    parent = lineage[0].parent()
    if "DVC_STAGE" in os.environ and parent and parent.cmdline()[1:2] == ["-c"]:
        lineage.append(parent)  # some shells stay between DVC and its stage, and outlive DVC
    parents = [process.ppid() for process in lineage]

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while [process.ppid() for process in lineage] == parents:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
