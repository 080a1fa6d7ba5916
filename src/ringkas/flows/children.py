"""Running one of the package's modules in a process that ends when the flow does."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ringkas.common.errors import RingkasError

_LOG_TAIL = 2000


def python_first_on_path() -> dict[str, str]:
    """DVC runs stages with the `python` on PATH."""
    return {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"}


def run_module(
    arguments: Sequence[str],
    variables: dict[str, str],
    stopped: Callable[[], bool] = lambda: False,
    folder: Path | None = None,
) -> None:
    """Raise the end of its output if it fails."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments],
            cwd=folder,
            env=os.environ | python_first_on_path() | variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            while process.poll() is None and not stopped():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # stages are safe to kill at any moment
            process.wait()
        if process.returncode:
            log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_TAIL))
            raise RingkasError(log.read().decode(errors="replace").strip() or "it was killed")
