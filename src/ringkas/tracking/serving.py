"""A summarizer behind MLflow's model server, on loopback. It follows an alias as that moves."""

import re
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import mlflow
import uvicorn
from mlflow.pyfunc import scoring_server

from ringkas.common.errors import RingkasError, say
from ringkas.tracking.locating import model_folder
from ringkas.tracking.models import pyfunc_arguments
from ringkas.tracking.registry import aliased

_POLL_SECONDS = 2


class _Loaded:
    """The installed Ringkas answers, so no code that was logged with a model is run."""

    def __init__(self, model: str) -> None:
        self.model = model
        self._scratch = tempfile.TemporaryDirectory()  # removed after its last request
        with model_folder(model) as folder, pyfunc_arguments(folder, None) as arguments:
            mlflow.pyfunc.save_model(self._scratch.name, **arguments)
        self.app = scoring_server.init(mlflow.pyfunc.load_model(self._scratch.name))


class _Following:
    def __init__(self, locate: Callable[[], str]) -> None:
        self._locate, self.current = locate, _Loaded(locate())

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        loaded = self.current

        async def send_with_name(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"].append((b"ringkas-model", quote(loaded.model, ":/").encode()))
            await send(message)

        await loaded.app(scope, receive, send_with_name)

    def follow(self) -> None:
        complaint = ""
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                if (wanted := self._locate()) != self.current.model:
                    self.current = _Loaded(wanted)
                    say(f"Now serving {wanted}.")
                complaint = ""
            except Exception as error:  # whatever is wrong, the loaded model still works
                if complaint != (complaint := str(error)):
                    say(f"warning: still serving {self.current.model}: {error}")


def serve(model: str, port: int, until_then: str | None = None) -> None:
    """`until_then` is served while no version has the alias that `model` names."""
    alias = re.fullmatch(r"models:/([^/@]+)@([^/@]+)", model)

    def locate() -> str:
        if found := (aliased(*alias.groups()) if alias else model) or until_then:
            return found
        raise RingkasError(f"no version has the alias {model} yet")

    with socket.create_server(("127.0.0.1", port)) as listener:  # a taken port fails at once
        app = _Following(locate)
        if alias:
            threading.Thread(target=app.follow, daemon=True).start()
        say(f"Serving {app.current.model} at http://127.0.0.1:{port}/invocations. Ctrl-C stops it.")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off")).run([listener])
