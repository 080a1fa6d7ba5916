"""DVC rewrites `dvc.lock` in place, so a kill or a full disk can leave half of one."""

import sys
from pathlib import Path

from dvc.dvcfile import Lockfile
from dvc.exceptions import DvcException
from dvc.repo import Repo, lock_repo

from ringkas.common.errors import say


def set_damaged_locks_aside() -> bool:
    """Say whether there were any. DVC's run cache then restores each finished stage."""
    found = False
    with Repo(_wait_for_lock=True) as repo, lock_repo(repo):
        for path in (Path("dvc.lock"), *Path().glob("*/dvc.lock")):
            try:
                Lockfile(repo, str(path)).load()
            except DvcException:
                found, kept = True, path.replace(Path(repo.tmp_dir, "-".join(path.parts)))
                say(f"{path} is damaged, and is now {kept}. Finished stages come from DVC's cache.")
    return found


if __name__ == "__main__":
    sys.exit(not set_damaged_locks_aside())
