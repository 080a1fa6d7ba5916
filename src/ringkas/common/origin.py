"""Which code a result came from."""

import subprocess
from pathlib import Path

from ringkas import __version__
from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, read_json
from ringkas.common.workspace import project_root

# A flow's copy of the project has no history, so this file says what it was copied from.
ORIGIN = Path(".origin.json")
# In a project made by `ringkas init`, the stage `code` depends on this file in place of the source.
VERSION_FILE = Path("ringkas.version")


def check_version() -> None:
    if VERSION_FILE.exists() and (wanted := VERSION_FILE.read_text().strip()) != __version__:
        raise RingkasError(
            f"this project's results are from Ringkas {wanted}, and {__version__} is installed. "
            "Install that one again, or run `ringkas init .` to move on."
        )


def git_state() -> Row:
    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", *arguments]
        return subprocess.run(command, cwd=project_root(), capture_output=True, text=True).stdout

    if ORIGIN.exists():
        return read_json(ORIGIN)
    return {
        "git_commit": git("rev-parse", "--verify", "--quiet", "HEAD").strip(),
        "uncommitted_code": bool(
            git("status", "--porcelain", "src", "dvc.yaml", "profiles/graphs")
        ),
    }
