"""Keeping the user's articles in DVC, so that each version can be pushed and pulled."""

from pathlib import Path

from dvc.exceptions import DvcException
from dvc.repo import Repo

from ringkas.common.errors import RingkasError
from ringkas.config.profile import Profile
from ringkas.config.users_corpus import UsersProfile
from ringkas.corpora.custom import corpus_files


def version_corpus(profile: Profile) -> None:
    """`dvc add`, unless the profile reads no corpus of the user's inside the project."""
    if not isinstance(profile, UsersProfile):
        return
    corpus_files(profile.corpus)  # an empty folder must not replace a version
    if (path := Path(profile.corpus.path)).resolve().is_relative_to(Path.cwd()):
        try:
            with Repo(_wait_for_lock=True) as repo:
                repo.add(str(path), relink=False)
        except DvcException as error:
            raise RingkasError(f"DVC could not record {path}: {error}") from None
