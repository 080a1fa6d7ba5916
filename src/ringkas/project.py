"""A new project for an installed Ringkas, made from the very files that the repository uses."""

import re
import subprocess
from itertools import count
from pathlib import Path

from ringkas import __version__
from ringkas.common.errors import RingkasError, say
from ringkas.common.files import write_text
from ringkas.common.origin import VERSION_FILE

_PACKAGE = Path(__file__).parent
_GRAPHS = ("dvc.yaml", "viesum/dvc.yaml")
# An upgrade replaces these, and leaves the user's own alone. pyproject.toml lists them all too.
_OURS = (
    *_GRAPHS,
    "Makefile",
    "reports/plot_templates/curves.json",
    "reports/plot_templates/scores.json",
)
_THE_USERS = (
    "params.yaml",
    "corpus/README.md",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
)


def _content(name: str) -> str:
    # A wheel holds the files. In a checkout they lie at the top.
    folder = _PACKAGE / "template" if (_PACKAGE / "template").is_dir() else _PACKAGE.parents[1]
    text = (folder / name).read_text(encoding="utf-8")
    if name in _GRAPHS:
        text = re.sub(r"(?m)^( +- )src/.*\n(?: +- src/.*\n)*", rf"\1{VERSION_FILE}\n", text)
        return re.sub(r"(?m)^# .*\n", "", text)  # which speak of the repository
    return text


def initialize(folder: Path) -> None:
    """In a project that exists, bring the graph up to the installed version."""
    files = {name: _content(name) for name in (*_OURS, *_THE_USERS)}
    differing = [
        name
        for name, text in files.items()
        if (folder / name).exists() and (folder / name).read_bytes() != text.encode()
    ]
    if differing and not (folder / VERSION_FILE).exists():
        raise RingkasError(f"{folder} has a {differing[0]} of its own; choose another folder")
    for name, text in files.items():
        if name in differing and name in _OURS:
            copies = (folder / f"{name}.before-{number}" for number in count(1))
            kept = (folder / name).rename(next(copy for copy in copies if not copy.exists()))
            say(f"Replaced {name}. The earlier one is now {kept}.")
        if not (folder / name).exists():
            write_text(folder / name, text)
    if "params.yaml" in differing:
        write_text(folder / ".cache" / "params.yaml", files["params.yaml"])
        say("Kept params.yaml. This version's own is .cache/params.yaml, to compare.")
    write_text(folder / VERSION_FILE, f"{__version__}\n")
    subprocess.run(["git", "init", "--quiet", folder], check=True)  # DVC needs a repository
