"""`dvc repro` for one profile, with what a plain call would leave to the user."""

import os
import subprocess
from pathlib import Path

from dvc.cli import main

from ringkas.common.files import read_json
from ringkas.config.loading import GRAPH, folder_of
from ringkas.config.profile import Profile
from ringkas.flows.children import python_first_on_path
from ringkas.flows.locks import set_damaged_locks_aside
from ringkas.flows.versioning import version_corpus


def reproduce(profile: Profile) -> int:
    """DVC's exit status."""
    if not Path(".git").exists():  # as in an unpacked source archive
        subprocess.run(["git", "init", "--quiet"], check=True)
    set_damaged_locks_aside()
    version_corpus(profile)
    os.environ.update(python_first_on_path())
    graph, sources = folder_of(profile.name) / GRAPH, profile.workspace.artifacts / "sources"
    commands = [[str(graph)]]
    # DVC would remember for ever that a corpus or a model could not be had.
    records = (*sources.glob("*.json"), *sources.glob("*/source.json"))
    if any("missing" in read_json(record) for record in records):
        commands.insert(0, ["--force", "--single-item", f"{graph}:download"])
    return any(main(["--wait-for-lock", "repro", *command]) for command in commands)
