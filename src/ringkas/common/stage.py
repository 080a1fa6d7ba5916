"""What every stage does before its own work."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

from ringkas.common.errors import exit_on_user_error
from ringkas.config import load_settings


def run_stage(stage: Callable[..., None]) -> None:
    """Call `stage(settings, *arguments)` as the only writer of its outputs."""
    die_with_parent()
    with exit_on_user_error():
        settings = load_settings()
        name = "-".join([settings.profile, Path(sys.argv[0]).stem, *sys.argv[1:]])
        with FileLock(Path(".cache", "locks", f"{name}.lock")):
            stage(settings, *sys.argv[1:])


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
