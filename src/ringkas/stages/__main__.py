"""`python -m ringkas.stages NAME [ARGUMENT…]`: what every stage does before its own work."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from ringkas.common.errors import RingkasError, exit_on_user_error
from ringkas.common.garbage import collect_garbage_rarely
from ringkas.common.origin import check_version
from ringkas.common.orphans import die_with_parent
from ringkas.config.loading import read_profile


def run_stage(stage: str, *arguments: str) -> None:
    """Call the stage's `run` at the project's top, as the only writer of its outputs.

    DVC starts a stage in the folder of its graph, which is how it knows its profile.
    """
    die_with_parent()
    collect_garbage_rarely()
    with exit_on_user_error():
        profile = read_profile(Path())
        processes = profile.processes_of(os.environ.get("DVC_STAGE", ""))
        if processes > 1 and "RANK" not in os.environ:
            _run_under_torchrun(processes)
            return
        os.chdir(profile.root)
        check_version()
        name = "-".join([stage, *arguments, os.environ.get("RANK", "0")])
        with FileLock(Path(".cache", "locks", profile.name, f"{name}.lock")):
            import_module(f"ringkas.stages.{stage}").run(profile, *arguments)


def _run_under_torchrun(processes: int) -> None:
    from torch.distributed import run
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError

    with tempfile.TemporaryDirectory() as folder:
        # The processes meet through files: PyTorch's own store listens on every interface.
        os.environ["TORCH_DISABLE_SHARE_RDZV_TCP_STORE"] = "1"
        os.environ["RINGKAS_RENDEZVOUS"] = f"file://{folder}/processes"
        os.environ["GLOO_SOCKET_IFNAME"] = os.environ["NCCL_SOCKET_IFNAME"] = "lo"
        options = [f"--nproc-per-node={processes}", "--local-addr=127.0.0.1", "--rdzv-backend=c10d"]
        options += ["--rdzv-conf=store_type=file", f"--rdzv-endpoint={folder}/launcher"]
        try:
            run.main([*options, "--module", "ringkas.stages", *sys.argv[1:]])
        except ChildFailedError:
            raise RingkasError("a training process failed; its message is above") from None


if __name__ == "__main__":
    run_stage(*sys.argv[1:])
