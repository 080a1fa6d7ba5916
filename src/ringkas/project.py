"""A new project for an installed Ringkas, made from the very files that the repository uses."""

import os
import re
import subprocess
from itertools import count
from pathlib import Path

from ringkas import __version__
from ringkas.common.code import PACKAGE
from ringkas.common.errors import RingkasError, say
from ringkas.common.files import write_text
from ringkas.common.origin import VERSION_FILE
from ringkas.config.loading import GRAPH, PARAMS, read_yaml

# A wheel holds the files, as pyproject.toml lists them. In a checkout they lie at the top.
_TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parents[1]
# An upgrade replaces these, and leaves the user's own alone.
_OURS = (GRAPH, "Makefile", "flows/*.py", "profiles/graphs/*", "reports/plot_templates/*")
_THE_USERS = (
    f"{PARAMS} profiles/*/{PARAMS} prefect.yaml flows/*.yaml .gitignore "
    ".dvcignore .dvc/config .dvc/.gitignore"
).split()


def _files(*patterns: str) -> dict[str, str]:
    paths = (path for pattern in patterns for path in _TEMPLATE.glob(pattern))
    texts = {path.relative_to(_TEMPLATE).as_posix(): path.read_text("utf-8") for path in paths}
    return {name: re.sub(r"(?m)/src/ringkas$", f"/{VERSION_FILE}", t) for name, t in texts.items()}


def initialize(folder: Path) -> None:
    """In a project that exists, bring the graphs and the flows up to the installed version."""
    ours = _files(*_OURS)
    files = ours | _files(*_THE_USERS)
    differing = [
        name
        for name, text in files.items()
        if (folder / name).exists() and (folder / name).read_bytes() != text.encode()
    ]
    if differing and not (folder / VERSION_FILE).exists():
        raise RingkasError(f"{folder} has a {differing[0]} of its own; choose another folder")
    if (folder / PARAMS).exists():
        read_yaml(folder / PARAMS)  # nothing changes while it has an earlier release's layout
    for name, text in files.items():
        if name in differing and name in ours:
            copies = (folder / f"{name}.before-{number}" for number in count(1))
            kept = (folder / name).rename(next(copy for copy in copies if not copy.exists()))
            say(f"Replaced {name}. The earlier one is now {kept}.")
        elif name in differing:
            write_text(folder / ".cache/template" / name, text)
            say(f"Kept {name}. This version's own is .cache/template/{name}, to compare.")
        if not (folder / name).exists():
            write_text(folder / name, text)
    for settings in folder.glob(f"profiles/*/{PARAMS}"):
        if not os.path.lexists(link := settings.with_name(GRAPH)):  # a wheel holds no links
            graph = read_yaml(settings)["graph"]
            link.symlink_to(f"../../{GRAPH}" if graph == "study" else f"../graphs/{graph}.yaml")
    (folder / "corpus").mkdir(exist_ok=True)
    write_text(folder / VERSION_FILE, f"{__version__}\n")
    subprocess.run(["git", "init", "--quiet", folder], check=True)  # DVC needs a repository
