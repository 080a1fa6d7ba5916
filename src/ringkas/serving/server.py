"""Starting and stopping the server."""

import os
import signal
import socket
import sys

import uvicorn

from ringkas.common.errors import RingkasError, say
from ringkas.serving.app import LOOPBACK, Service
from ringkas.serving.model import Following

_MIN_TOKEN_LENGTH = 16
# Python lets a busy thread keep the interpreter for 5 ms, and a request needs it many times.
_SWITCH_SECONDS = 0.001


def serve(model: str, until_then: str | None, translator: str | None, host: str, port: int) -> None:
    token = os.environ.get("RINGKAS_TOKEN", "").strip()
    if (token or host not in LOOPBACK) and len(token) < _MIN_TOKEN_LENGTH:
        raise RingkasError(
            f"RINGKAS_TOKEN must be a secret of {_MIN_TOKEN_LENGTH} characters or more. Only a "
            "server on loopback may do without one."
        )
    # uvicorn finishes its requests and then repeats the signal, which would skip all cleaning up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    sys.setswitchinterval(_SWITCH_SECONDS)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server(
        (host, port), family=family
    ) as listener:  # a taken port fails at once
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
        models = Following(model, until_then, translator)
        say(f"Serving {models.current.name} at http://{host}:{port}/. Ctrl-C stops it.")
        config = uvicorn.Config(Service(models, token).app, log_level="warning", lifespan="off")
        uvicorn.Server(config).run([listener])
