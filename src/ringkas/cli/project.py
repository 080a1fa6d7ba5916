"""The commands that work in a project's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ringkas.common.errors import RingkasError, needing_extra, say
from ringkas.tracking.addresses import CHAMPION_URI, NAME, UI_PORT

app = typer.Typer()
Port = Annotated[int, typer.Option(min=1, max=65535)]
ProfileName = Annotated[str | None, typer.Option(help="A profile, which then stays selected.")]
Retrained = Annotated[str | None, typer.Option(help="A profile, if not that in prefect.yaml.")]
_PREFECT_PORT = 4200


class Pipeline(StrEnum):
    main = "main"
    viesum = "viesum"


@contextmanager
def _prefect(ui_port: int | None = None) -> Iterator[None]:
    """Around the import of a flow."""
    from ringkas.config.loading import DEMO, load_profile

    load_profile(DEMO)  # a fault there need not wait for the server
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
    """Check the selected profile's settings and print its name, or select NAME."""
    from ringkas.config.selection import selected_profile

    print(selected_profile(pipeline, name).profile)


@app.command()
def repro(pipeline: Pipeline = Pipeline.main, profile: ProfileName = None) -> None:
    """Run the selected profile's stages that are out of date, one after another."""
    from ringkas.config.selection import selected_profile

    with needing_extra("pipeline"):
        from ringkas.flows.serial import reproduce
    raise typer.Exit(reproduce(selected_profile(pipeline, profile)))


@app.command()
def ui(port: Port = UI_PORT) -> None:
    """Bring MLflow up to date, and serve its UI on loopback."""
    from ringkas.config.loading import load_profile, profile_names
    from ringkas.config.selection import selected_profile

    with needing_extra("pipeline"):
        from ringkas.tracking.ui import serve
    first = selected_profile()
    others = (load_profile(name) for name in profile_names() if name != first.name)
    serve([first, *(other for other in others if other.workspace.artifacts.exists())], port)


@app.command()
def serve(
    model: Annotated[str | None, typer.Option(help="By default, the champion.")] = None,
    translator: Annotated[str | None, typer.Option(help="A folder to translate with.")] = None,
    host: Annotated[str, typer.Option(help="Any but loopback needs RINGKAS_TOKEN.")] = "127.0.0.1",
    port: Port = 5001,
) -> None:
    """Answer HTTP requests. With no project around it, the packaged model does."""
    from ringkas.config.loading import PARAMS
    from ringkas.config.selection import selected_profile
    from ringkas.serving.model import PACKAGED
    from ringkas.serving.server import serve

    until_then = None
    if not model and Path(PARAMS).exists():
        trained = selected_profile().workspace.model("Ringkas")
        model, until_then = CHAMPION_URI, str(trained) if trained.exists() else PACKAGED
    serve(model or PACKAGED, until_then, translator, host, port)


@app.command()
def flow(
    pipeline: Pipeline = Pipeline.main,
    profile: ProfileName = None,
    cluster: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
) -> None:
    """Run the stages that are out of date, side by side, as a Prefect flow."""
    from ringkas.config.selection import selected_profile

    name = selected_profile(pipeline, profile).name
    with _prefect():
        from ringkas.flows.entrypoints import project_flow
    project_flow("repro")(name, cluster)


@app.command()
def flow_ui(port: Port = _PREFECT_PORT) -> None:
    """Serve Prefect's UI on loopback."""
    with needing_extra("pipeline"):
        from ringkas.flows.server import Server
    server = Server(port)
    server.wait_until_ready()
    server.process.wait()


@app.command()
def retrain(profile: Retrained = None) -> None:
    """Retrain on your own articles once, in a checkout of its own, and apply the gate."""
    with _prefect():
        from ringkas.flows.retraining import retrain_now
    retrain_now(profile)


@app.command()
def schedule(port: Port = _PREFECT_PORT, profile: Retrained = None) -> None:
    """Retrain on the schedule in prefect.yaml, with a Prefect server on loopback."""
    with _prefect(port):
        from ringkas.flows.retraining import serve_on_schedule
    serve_on_schedule(profile)


@app.command()
def promote() -> None:
    """Register the profile's Ringkas, and make it the champion if it passes the gate."""
    from ringkas.config.selection import selected_profile
    from ringkas.config.users_corpus import UsersProfile

    if not isinstance(profile := selected_profile(), UsersProfile):
        raise RingkasError("only your own articles have a gate; see docs/your-own-data.md")
    with needing_extra("pipeline"):
        from ringkas.stages.promote import run
    run(profile)


@app.command()
def rollback(
    name: Annotated[str | None, typer.Option(help="The registered model, if not ringkas.")] = None,
) -> None:
    """Give @champion back to the version that had it before."""
    with needing_extra("pipeline"):
        from ringkas.tracking.registry import roll_back
    say(roll_back(name or NAME))
