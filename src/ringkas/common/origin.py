"""Which commit a result came from."""

import subprocess
from pathlib import Path

from ringkas.common.files import Row, read_json
from ringkas.common.workspace import project_root

# A flow's copy of the project has no history, so this file says what it was copied from.
ORIGIN = Path(".origin.json")


def git_state(root: Path | None = None) -> Row:
    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", *arguments]
        folder = root or project_root()
        return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout

    if (recorded := (root or Path()) / ORIGIN).exists():
        return read_json(recorded)
    return {
        "git_commit": git("rev-parse", "--verify", "--quiet", "HEAD").strip(),
        "uncommitted_code": bool(git("status", "--porcelain", "src", "dvc.yaml", "*/dvc.yaml")),
    }
