"""The commands that work in a project's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ringkas.common.errors import needing_extra, say
from ringkas.tracking.addresses import UI_PORT

app = typer.Typer()
Port = Annotated[int, typer.Option(min=1, max=65535)]
_PREFECT_PORT = 4200


class Pipeline(StrEnum):
    main = "main"
    viesum = "viesum"


@contextmanager
def _prefect(ui_port: int | None = None) -> Iterator[None]:
    """Around the import of a flow."""
    from ringkas.config import load_settings

    load_settings()  # a fault there need not wait for the server
    with needing_extra("pipeline"):
        from ringkas.flows.server import starting_server

        with starting_server(ui_port):
            yield


@app.command()
def init(folder: Path) -> None:
    """Make a project in FOLDER, or bring one up to the installed version."""
    from ringkas.project import initialize

    initialize(folder)
    say(f"The project is ready. Run `dvc repro` in {folder}, with this environment active.")


@app.command()
def profile(
    name: Annotated[str | None, typer.Argument(show_default=False)] = None,
    pipeline: Pipeline = Pipeline.main,
) -> None:
    """Check params.yaml, update the lines that DVC needs, and print a profile or set it to NAME."""
    from ringkas.config import load_settings, note_local_models, set_profile, set_viesum_profile

    viesum = pipeline is Pipeline.viesum
    if viesum:
        set_viesum_profile(name)
    elif name:
        set_profile(name)
    note_local_models(pipeline.value)
    if name:
        say(f"Set the {'VieSum ' * viesum}profile to {name} in params.yaml. It stays set.")
    else:
        settings = load_settings()
        print(settings.viesum.profile if viesum else settings.profile)


@app.command()
def ui(port: Port = UI_PORT) -> None:
    """Bring MLflow up to date, and serve its UI on loopback."""
    from ringkas.config import load_settings

    with needing_extra("pipeline"):
        from ringkas.tracking.ui import serve
    serve(load_settings(), port)


@app.command()
def serve(
    model: Annotated[
        str | None, typer.Option(help="The default is the champion, or else the profile's Ringkas.")
    ] = None,
    port: Port = 5001,
) -> None:
    """Answer HTTP requests on loopback, with MLflow's model server."""
    from ringkas.common.workspace import Workspace
    from ringkas.config import load_settings

    own = None if model else str(Workspace(load_settings().profile).model("Ringkas"))
    with needing_extra("pipeline"):
        from ringkas.tracking.registry import CHAMPION, NAME
        from ringkas.tracking.serving import serve
    serve(model or f"models:/{NAME}@{CHAMPION}", port, own)


@app.command()
def flow(
    pipeline: Pipeline = Pipeline.main,
    cluster: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
) -> None:
    """Run the stages that are out of date, side by side, as a Prefect flow."""
    with _prefect():
        from ringkas.flows.repro import repro
    repro(pipeline.value, cluster)


@app.command()
def flow_ui(port: Port = _PREFECT_PORT) -> None:
    """Serve Prefect's UI on loopback."""
    with needing_extra("pipeline"):
        from ringkas.flows.server import Server
    server = Server(port)
    server.wait_until_ready()
    server.process.wait()


@app.command()
def retrain() -> None:
    """Retrain on your own articles once, in a checkout of its own, and apply the gate."""
    with _prefect():
        from ringkas.flows.retrain import retrain
    retrain()


@app.command()
def schedule(port: Port = _PREFECT_PORT) -> None:
    """Retrain on the schedule in params.yaml, with a Prefect server on loopback."""
    with _prefect(port):
        from ringkas.flows.retrain import schedule
    schedule()


@app.command()
def promote() -> None:
    """Register the profile's Ringkas, and make it the champion if it passes the gate."""
    from ringkas.config import load_settings

    with needing_extra("pipeline"):
        from ringkas.stages.promote import run
    run(load_settings())


@app.command()
def rollback(
    name: Annotated[str | None, typer.Option(help="The registered model, if not ringkas.")] = None,
) -> None:
    """Give @champion back to the version that had it before."""
    with needing_extra("pipeline"):
        from ringkas.tracking.registry import NAME, roll_back
    say(roll_back(name or NAME))
