"""A copy of the project as it is now, committed or not, for a worker or a scheduled run."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from dvc.config import Config

from ringkas.common.files import write_bytes
from ringkas.common.origin import ORIGIN, VERSION_FILE, git_state
from ringkas.config.loading import GRAPH, PARAMS, folder_of
from ringkas.flows.resources import RESOURCES

_TOP_FILES = (Path(PARAMS), RESOURCES, VERSION_FILE, Path(".dvcignore"))
_CODE = ("*.py", "src/**/*", "variants/**/*", "reports/plot_templates/*")
# Of DVC's settings, only these are taken over: they say how to use the file system.
_INHERITED = ("hardlink_lock", "checksum_jobs")
_FIXED_CORE = {"analytics": False, "check_update": False, "autostage": False, "no_scm": False}


@dataclass(frozen=True)
class Snapshot:
    files: dict[str, bytes] = field(repr=False)
    remote: dict[str, Any] = field(repr=False)  # DVC's default one, with any credentials
    core: dict[str, Any]

    @classmethod
    def take(cls, profile: str) -> Self:
        """Of the profiles, it has only that one."""
        paths = [*_TOP_FILES, *(folder_of(profile) / name for name in (GRAPH, PARAMS))]
        paths += [p for pattern in _CODE for p in Path().glob(pattern) if p.suffix != ".pyc"]
        files = {str(path): path.read_bytes() for path in paths if path.is_file()}
        config = Config(".dvc")
        remote = config["remote"].get(config["core"].get("remote", "").lower(), {})
        core = {key: config["core"][key] for key in _INHERITED if key in config["core"]}
        files |= {str(ORIGIN): json.dumps(git_state()).encode(), ".dvc/config": b""}
        return cls(files, dict(remote), core)

    def install(self, folder: Path) -> dict[str, str]:
        """Bring `folder` up to date, keeping its results. The variables make Python use it."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in (
            path
            for pattern in (*_CODE, GRAPH, f"profiles/*/{GRAPH}")
            for path in folder.glob(pattern)
        ):
            gone = str(path.relative_to(folder)) not in self.files
            if gone and path.is_file() and "__pycache__" not in path.parts:
                path.unlink()
        for name, content in self.files.items():
            if not (path := folder / name).exists() or path.read_bytes() != content:
                write_bytes(path, content)
        # Or DVC would take the enclosing repository, which ignores this folder, for its own.
        # Inside a git hook, the environment would name that repository to `git init`.
        bare = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        subprocess.run(["git", "init", "--quiet", folder], env=bare, check=True)
        # Local settings override the user's and the system's too. Retraining collects the garbage
        # in this cache, so it must be no other project's.
        with Config(str(folder / ".dvc"), validate=False).edit("local", validate=False) as local:
            local["remote"] = {"flow": self.remote} if self.remote else {}
            local["core"] = self.core | _FIXED_CORE | ({"remote": "flow"} if self.remote else {})
            local["cache"] = {"dir": str(folder.resolve() / ".dvc/cache"), "type": "reflink,copy"}
        others = filter(None, [os.environ.get("PYTHONPATH")])
        return {"PYTHONPATH": os.pathsep.join([str(folder.resolve() / "src"), *others])}
