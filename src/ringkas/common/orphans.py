"""Ending a process when whatever started it dies."""

import os
import threading
import time
from contextlib import suppress

import psutil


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
