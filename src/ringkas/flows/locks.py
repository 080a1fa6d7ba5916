"""DVC rewrites `dvc.lock` in place, so a kill or a full disk can leave half of one."""

from pathlib import Path

from dvc.dvcfile import Lockfile
from dvc.exceptions import DvcException
from dvc.repo import Repo, lock_repo

from ringkas.common.errors import say
from ringkas.config.loading import folder_of, profile_names


def set_damaged_locks_aside() -> None:
    """Any one stops DVC for every profile. Its run cache then restores each finished stage."""
    with Repo(_wait_for_lock=True) as repo, lock_repo(repo):
        for name in profile_names():
            try:
                Lockfile(repo, str(path := folder_of(name) / "dvc.lock")).load()
            except DvcException:
                kept = path.replace(Path(repo.tmp_dir, f"{name}-dvc.lock"))
                say(f"{path} is damaged, and is now {kept}. Finished stages come from DVC's cache.")
