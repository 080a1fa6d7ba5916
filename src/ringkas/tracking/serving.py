"""A summarizer behind MLflow's model server, on loopback."""

import socket
import tempfile
from pathlib import Path

import mlflow
import uvicorn
from mlflow.pyfunc import scoring_server

from ringkas.common.errors import say
from ringkas.tracking.models import pyfunc_arguments


def serve(folder: Path, port: int) -> None:
    """The installed Ringkas answers, so no code that was logged with a model is run."""
    with (
        socket.create_server(("127.0.0.1", port)) as listener,  # a taken port fails at once
        tempfile.TemporaryDirectory() as scratch,
        pyfunc_arguments(folder, None) as arguments,
    ):
        mlflow.pyfunc.save_model(scratch, **arguments)
        app = scoring_server.init(mlflow.pyfunc.load_model(scratch))
        say(f"Serving at http://127.0.0.1:{port}/invocations. Stop it with Ctrl-C.")
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
