"""The error that users can act on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class RingkasError(Exception):
    """A fault in the input, the settings or the environment. Its message says what to do."""


def say(message: str) -> None:
    """Tell the user something without mixing it into the results on standard output."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def exit_on_user_error() -> Iterator[None]:
    """End a command with one message, rather than a traceback, when the user can fix the cause."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (RingkasError, OSError) as error:
        say(f"error: {error}")
        raise SystemExit(1) from None


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the import of what only an optional extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise RingkasError(
            f"{error.name} is missing; install Ringkas with its extra: pip install '.[{extra}]'"
        ) from None
