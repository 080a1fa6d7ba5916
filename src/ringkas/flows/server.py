"""A Prefect server on loopback that ends with whatever started it.

Prefect's own temporary server is left running when a flow is cancelled or killed.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from ringkas.common.errors import RingkasError, say
from ringkas.common.stage import die_with_parent


def start_server(ui_port: int | None = None) -> tuple["subprocess.Popen[bytes]", str]:
    """Return it and its API's address once it answers. Without a UI, any free port will do."""
    try:
        with socket.create_server(("127.0.0.1", ui_port or 0)) as probe:
            port = probe.getsockname()[1]
    except OSError:
        raise RingkasError(f"port {ui_port} is taken; choose another with PORT=") from None
    origin, log = f"http://127.0.0.1:{port}", Path(os.environ["PREFECT_HOME"], "server.log")
    options = ["--host", "127.0.0.1", "--port", str(port), "--ui" if ui_port else "--no-ui"]
    defaults = {
        # Prefect's own would let any web page call the server.
        "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": origin,
        "PREFECT_SERVER_UI_API_URL": "/api",
        "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    }
    with log.open("ab") as output:
        # In a session of its own, so that it can still record a run that Ctrl-C has stopped.
        server = subprocess.Popen(
            [sys.executable, "-m", "ringkas.flows.server", *options],
            env=defaults | dict(os.environ),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    while server.poll() is None:
        with suppress(requests.RequestException):
            requests.get(f"{origin}/api/health", timeout=5).raise_for_status()
            if ui_port:
                say(f"Prefect's UI is at {origin}. Ctrl-C stops it.")
            return server, f"{origin}/api"
        time.sleep(0.1)
    raise RingkasError(f"the Prefect server did not start; see {log}")


@contextmanager
def using_server(ui_port: int | None = None) -> Iterator[None]:
    """The one in `PREFECT_API_URL`, or else a new one."""
    from prefect.settings import PREFECT_API_URL, temporary_settings

    with temporary_settings({PREFECT_API_URL: PREFECT_API_URL.value() or start_server(ui_port)[1]}):
        yield


if __name__ == "__main__":
    from prefect.cli import app

    die_with_parent()
    sys.argv[1:1] = ["server", "start"]
    app()
