"""A Prefect server on loopback that ends with whatever started it.

Prefect's own temporary server is left running when a flow is cancelled or killed.
"""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

from ringkas.common.errors import RingkasError
from ringkas.common.stage import die_with_parent


def start_server() -> str:
    """Return the API's address once it answers."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, log = f"http://127.0.0.1:{port}/api", Path(os.environ["PREFECT_HOME"], "server.log")
    with log.open("wb") as output:
        # In a session of its own, so that it can still record a run that Ctrl-C has stopped.
        server = subprocess.Popen(
            [sys.executable, "-m", "flows.server", "--port", str(port), "--no-ui"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    while server.poll() is None:
        with suppress(requests.RequestException):
            requests.get(f"{address}/health", timeout=5).raise_for_status()
            return address
        time.sleep(0.2)
    raise RingkasError(f"the Prefect server did not start; see {log}")


if __name__ == "__main__":
    from prefect.cli import app

    die_with_parent()
    sys.argv[1:1] = ["server", "start"]
    app()
