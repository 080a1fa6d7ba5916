"""The checkout that retraining works in, and its schedule."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

from dvc.utils.serialize import modify_yaml
from prefect.schedules import Cron, Schedule

from ringkas.common.errors import RingkasError
from ringkas.config.loading import PARAMS, folder_of, load_profile, read_yaml
from ringkas.config.users_corpus import UsersProfile
from ringkas.corpora.custom import corpus_files
from ringkas.flows.checkout import Snapshot
from ringkas.flows.entrypoints import project_flow
from ringkas.flows.slots import first_free
from ringkas.flows.versioning import version_corpus

_DEPLOYMENTS = Path("prefect.yaml")


def users_profile(name: str) -> UsersProfile:
    if not isinstance(profile := load_profile(name), UsersProfile):
        raise RingkasError(f"the profile {name} does not read your own articles, as `custom` does")
    return profile


@contextmanager
def retraining_checkout(name: str) -> Iterator[UsersProfile | None]:
    """Work in a copy of the project, or yield None if another run is at work there."""
    root, folder = Path.cwd(), Path(".cache/retraining", users_profile(name).name).resolve()
    with ExitStack() as stack:
        if not first_free([root / ".cache/locks/retraining.lock"], stack):
            yield None
            return
        version_corpus(users_profile(name))
        # The project's MLflow store, splits and translation cache serve the copy too.
        os.environ.update(Snapshot.take(name).install(folder), DVC_ROOT=str(root))
        stack.enter_context(chdir(folder))
        with modify_yaml(folder_of(name) / PARAMS) as copy:  # the user's files are not copied
            copy["corpus"]["path"] = str(root / copy["corpus"]["path"])
            copy["folders"] = {key: str(root / path) for key, path in copy["folders"].items()}
        yield users_profile(name)


def _deployment(name: str | None) -> tuple[str, list[Schedule]]:
    """The profile to retrain, unless `name` is one, and when."""
    try:
        (found,) = (d for d in read_yaml(_DEPLOYMENTS)["deployments"] if d["name"] == "retrain")
        schedules = [Cron(s["cron"], timezone=s.get("timezone")) for s in found["schedules"]]
        return name or found["parameters"]["profile"], schedules
    except (KeyError, TypeError, ValueError) as error:
        raise RingkasError(f"{_DEPLOYMENTS}: the deployment `retrain`: {error}") from None


def retrain_now(name: str | None) -> None:
    project_flow("retrain")(users_profile(_deployment(name)[0]).name)


def serve_on_schedule(name: str | None) -> None:
    """Until it is stopped. It needs no work pool."""
    name, schedules = _deployment(name)
    corpus_files(users_profile(name).corpus)
    project = re.sub(r"\W+", "-", Path.cwd().name)  # projects can share a server
    project_flow("retrain").serve(project, schedules=schedules, parameters={"profile": name})
