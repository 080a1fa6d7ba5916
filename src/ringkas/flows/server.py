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
from ringkas.common.orphans import die_with_parent
from ringkas.tracking.addresses import without_credentials


class Server:
    """It starts at once, so that the caller can import Prefect meanwhile."""

    def __init__(self, ui_port: int | None = None) -> None:
        """Without a UI, any free port will do."""
        try:
            with socket.create_server(("127.0.0.1", ui_port or 0)) as probe:
                port = probe.getsockname()[1]
        except OSError:
            raise RingkasError(f"port {ui_port} is taken; choose another with PORT=") from None
        self.origin, self._has_ui = f"http://127.0.0.1:{port}", bool(ui_port)
        self._log = Path(os.environ["PREFECT_HOME"], "server.log")
        options = ["--host", "127.0.0.1", "--port", str(port), "--ui" if ui_port else "--no-ui"]
        defaults = {
            # Prefect's own would let any web page call the server.
            "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": self.origin,
            "PREFECT_SERVER_UI_API_URL": "/api",
            "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
        }
        with self._log.open("ab") as output:
            # In a session of its own, so that it can still record a run that Ctrl-C has stopped.
            self.process = subprocess.Popen(
                [sys.executable, "-m", "ringkas.flows.server", *options],
                env=defaults | dict(os.environ),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        while self.process.poll() is None:
            with suppress(requests.RequestException):
                requests.get(f"{self.origin}/api/health", timeout=5).raise_for_status()
                if self._has_ui:
                    say(f"Prefect's UI is at {self.origin}. Ctrl-C stops it.")
                return
            time.sleep(0.1)
        raise RingkasError(f"the Prefect server did not start; see {self._log}")


@contextmanager
def starting_server(ui_port: int | None = None) -> Iterator[None]:
    """Import Prefect inside this block. Afterwards `PREFECT_API_URL` names a live server."""
    if address := os.environ.get("PREFECT_API_URL"):
        yield
        from prefect import get_client

        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                message = f"the Prefect server at {address} does not answer: {error}"
                raise RingkasError(without_credentials(message))
        return
    server = Server(ui_port)
    os.environ["PREFECT_API_URL"] = f"{server.origin}/api"
    yield
    server.wait_until_ready()


if __name__ == "__main__":
    from prefect.cli import app

    die_with_parent()
    sys.argv[1:1] = ["server", "start"]
    app()
