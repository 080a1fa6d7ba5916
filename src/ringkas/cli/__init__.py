"""The `ringkas` command. Each command imports what it needs, so that `--help` is instant."""

from typing import Annotated

import typer

from ringkas import __version__
from ringkas.cli import project, scoring, texts
from ringkas.common.errors import exit_on_user_error
from ringkas.common.garbage import collect_garbage_rarely

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(texts.app)
app.add_typer(scoring.app)
app.add_typer(project.app)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version")] = False) -> None:
    """Train, compare and run summarizers for Indonesian and Vietnamese."""
    if version:
        print(__version__)
        raise typer.Exit


def main() -> None:
    collect_garbage_rarely()
    with exit_on_user_error():
        app()
