"""MLflow's UI on loopback, with the loss curves of models that are training."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import typer

from ringkas.common.errors import RingkasError, say
from ringkas.config.profile import Profile
from ringkas.tracking.addresses import runs_page, store_is_served, tracking_uri
from ringkas.tracking.store import writing_to
from ringkas.tracking.sync import sync, sync_training

_REFRESH_SECONDS = 10


def serve(profiles: list[Profile], port: int) -> None:
    """The first profile's runs open in the browser."""
    pages = []
    for profile in profiles:
        sync(profile)
        with writing_to(profile.workspace) as (_, experiment):
            pages.append(runs_page(experiment, port=port))
        say(f"The runs of {profile.name}: {pages[-1]}")
    if store_is_served():
        return  # that server has its own UI
    environment = os.environ | {
        "MLFLOW_BACKEND_STORE_URI": tracking_uri(),  # not an argument: it may hold a password
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    options = ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    command = [sys.executable, "-m", "mlflow", "server", *options]
    server = subprocess.Popen(command, env=environment, start_new_session=True)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    opened = not sys.stdout.isatty()
    say("MLflow is starting. Stop it with Ctrl-C.")
    try:
        while server.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                server.wait(_REFRESH_SECONDS)
            if not opened and server.poll() is None:
                opened = True
                typer.launch(pages[0])
            for profile in profiles:
                sync_training(profile.workspace)
        raise RingkasError("the MLflow server stopped; if its port is taken, choose another")
    except KeyboardInterrupt:
        pass
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGTERM)
        server.wait()
