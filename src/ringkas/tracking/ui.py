"""MLflow's UI on loopback, with the loss curves of models that are training."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import typer

from ringkas.common.errors import RingkasError, say
from ringkas.config.profile import Profile
from ringkas.tracking.addresses import store_is_served, tracking_uri
from ringkas.tracking.sync import sync, sync_training

_REFRESH_SECONDS = 10


def serve(profiles: list[Profile], port: int) -> None:
    for profile in profiles:
        sync(profile)
    if store_is_served():
        say("The results are logged. The server in MLFLOW_TRACKING_URI has its own UI.")
        return
    environment = os.environ | {
        "MLFLOW_BACKEND_STORE_URI": tracking_uri(),  # not an argument: it may hold a password
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    options = ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    command = [sys.executable, "-m", "mlflow", "server", *options]
    server = subprocess.Popen(command, env=environment, start_new_session=True)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    address, opened = f"http://127.0.0.1:{port}", not sys.stdout.isatty()
    say(f"MLflow is starting at {address}. Stop it with Ctrl-C.")
    try:
        while server.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                server.wait(_REFRESH_SECONDS)
            if not opened and server.poll() is None:
                opened = True
                typer.launch(address)
            for profile in profiles:
                sync_training(profile.workspace)
        raise RingkasError("the MLflow server stopped; if its port is taken, choose another")
    except KeyboardInterrupt:
        pass
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGTERM)
        server.wait()
